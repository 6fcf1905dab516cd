// Jobs on disk and on several ranks, beside the same jobs in one process's memory.

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "bench/process.h"
#include "bench/suite.h"

namespace noughts::bench {
namespace {

void AddJob(Suite& suite, const std::string& task, const std::string& size) {
  const std::string name = absl::StrCat("job/", size, "/", task, "/");
  const std::string label = absl::StrCat(size, " ", task);
  const std::string arguments = absl::StrCat(task, " --size ", size, " -k 4 --threads ");
  Suite::AddNoughts(name + "memory", arguments + "2");

  Suite::AddCommand(name + "disk", 1, [=, cap = std::make_shared<double>()] {
    if (*cap == 0) *cap = Measure(Noughts(arguments + "2")).peak_megabytes / 4;
    return Noughts(absl::StrCat(arguments, "2 --memory ", *cap, "M --work-dir @work"));
  });
  suite.Compare(
      {label + " in a quarter of its memory: time", name + "disk", name + "memory", "<= 5"});
  suite.Compare({label + " in a quarter of its memory: peak", name + "disk", name + "memory",
                 "<= 0.25", Cost::kPeakMemory});

  // The peak of mpirun is that of its largest rank.
  const std::string program = NoughtsPath() + "-mpi";
  if (!std::filesystem::exists(program)) return;
  for (const int ranks : {2, 4}) {
    const std::string launcher = absl::StrCat(
        "mpirun --allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self,vader "
        "--mca oob_tcp_if_include lo -n ",
        ranks);
    Suite::AddCommand(absl::StrCat(name, "ranks:", ranks), 1, [=] {
      std::vector<std::string> words =
          absl::StrSplit(absl::StrCat(launcher, " PROGRAM ", arguments, "1"), ' ');
      std::ranges::replace(words, std::string("PROGRAM"), program);
      return words;
    });
  }
  suite.Compare({label + ": time of two ranks over two threads", name + "ranks:2", name + "memory",
                 "<= 1.3"});
  suite.Compare({label + ": peak of one of four ranks over one process's", name + "ranks:4",
                 name + "memory", "<= 0.4", Cost::kPeakMemory});
}

}  // namespace

void AddJobs(Suite& suite) {
  for (const char* size : {"5x5", "4x6"}) {
    AddJob(suite, "census", size);
    AddJob(suite, "solve", size);
  }
  // It takes ten minutes and 8 GB.
  if (std::getenv("NOUGHTS_BENCH_LARGE") != nullptr) AddJob(suite, "census", "3x9");
}

}  // namespace noughts::bench
