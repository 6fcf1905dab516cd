// The search, beside the methods that visit every position, and beside the check of its proofs.
#include <filesystem>
#include <string>
#include <vector>

#include "bench/process.h"
#include "bench/suite.h"

namespace noughts::bench {
namespace {

using Words = std::vector<std::string>;

Words CommandWith(Words words, const Words& more) {
  words.insert(words.begin(), NoughtsPath());
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

}  // namespace

void AddSearch(Suite& suite) {
  const auto add = [](const std::string& name, const Words& words, const Words& more) {
    Suite::AddCommand("search/" + name, 1, [=] { return CommandWith(words, more); });
  };
  const Words one_thread = {"--threads", "1"};

  add("5x5/prove", {"prove", "--size", "5", "-k", "4"}, one_thread);
  suite.Compare({"5x5 value: speed of prove over solve", "solve/5x5/ours", "search/5x5/prove"});
  for (const std::string command : {"prove", "solve"})
    add("4x5-gravity/" + command, {command, "--size", "4x5", "-k", "4", "--gravity"}, one_thread);
  suite.Compare({"4x5 under gravity: speed of prove over solve", "search/4x5-gravity/solve",
                 "search/4x5-gravity/prove"});

  for (const auto& [name, words] :
       {std::pair<std::string, Words>(
            "connect4", {"prove", "--game", "connect4", "--moves", "44", "--distance"}),
        {"7x8", {"prove", "--size", "7x8", "-k", "5"}}}) {
    add(name + "/1", words, one_thread);
    add(name + "/2", words, {"--threads", "2"});
    suite.Compare({name + " search: speed on two threads over one", "search/" + name + "/1",
                   "search/" + name + "/2"});
  }

  const auto save = [] {
    return CommandWith({"prove", "--size", "7x8", "-k", "5", "--threads", "1"},
                       {"--save", ScratchFile("7x8.proof")});
  };
  Suite::AddCommand("search/7x8/save", 1, save);
  Suite::AddCommand("search/7x8/check", 1, [=] {
    if (!std::filesystem::exists(ScratchFile("7x8.proof"))) Measure(save());
    return CommandWith({"prove", "--check"}, {ScratchFile("7x8.proof")});
  });
  suite.Compare({"7x8 search: time with --save over without", "search/7x8/save", "search/7x8/1"});
  suite.Compare(
      {"7x8 proof: speed of the check over the search", "search/7x8/1", "search/7x8/check"});
}

}  // namespace noughts::bench
