#include "noughts/base/machine.h"

#include "noughts/base/instruction_set.h"
#include "tests/support/support.h"

namespace noughts::test {
namespace {

TEST(Machine, TakesTheTightestLimitOfAVersion2GroupAndItsParents) {
  const Folder root;
  root.Write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
  EXPECT_EQ(internal::UsableMemory(root.path()), 8000 * 1024);

  root.Write("proc/self/cgroup", "0::/outer/inner\n");
  root.Write("sys/fs/cgroup/outer/inner/memory.max", "max\n");
  root.Write("sys/fs/cgroup/outer/memory.max", "5000\n");
  root.Write("sys/fs/cgroup/outer/memory.current", "3000\n");
  root.Write("sys/fs/cgroup/outer/memory.stat", "anon 7\ninactive_file 1000\n");
  root.Write("sys/fs/cgroup/outer/cpu.max", "50000 100000\n");
  EXPECT_EQ(internal::UsableMemory(root.path()), 3000);
  EXPECT_EQ(internal::UsableCores(root.path()), 1);

  root.Write("sys/fs/cgroup/outer/memory.stat", "active_file 500\ninactive_file 1000\n");
  EXPECT_EQ(internal::UsableMemory(root.path()), 3500);
  root.Write("sys/fs/cgroup/outer/memory.high", "4000\n");
  EXPECT_EQ(internal::UsableMemory(root.path()), 2500);
}

TEST(Machine, ReadsVersion1Groups) {
  const Folder root;
  root.Write("proc/self/cgroup", "4:memory:/job\n3:cpu,cpuacct:/job\n");
  root.Write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "4096\n");
  root.Write("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "96\n");
  root.Write("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "100000\n");
  root.Write("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(internal::UsableMemory(root.path()), 4000);
  EXPECT_EQ(internal::UsableCores(root.path()), 1);
}

TEST(Machine, RefusesAnUnknownInstructionSetAndListsItsOwn) {
  const std::string best = internal::InstructionSets().front();
  EXPECT_THAT(ErrorOf(internal::PinInstructionSet("abacus")),
              AllOf(HasSubstr("abacus"), HasSubstr(best)));
  EXPECT_EQ(internal::CurrentInstructionSet(), best);
}

}  // namespace
}  // namespace noughts::test
