// The search, beside the methods that visit every position, and beside the check of its proofs.

#include <string>
#include <utility>

#include "bench/suite.h"

namespace noughts::bench {

void AddSearch(Suite& suite) {
  const auto add = [](const std::string& name, const std::string& words,
                      const char* threads = "1") {
    Suite::AddNoughts("search/" + name, words + " --threads " + threads);
  };
  add("5x5/prove", "prove --size 5 -k 4");
  suite.Compare(
      {"5x5 value: speed of prove over solve", "solve/5x5/threads:1", "search/5x5/prove"});
  for (const std::string rule : {"gravity", "misere"}) {
    const std::string name = "4x5-" + rule;
    add(name + "/prove", "prove --size 4x5 -k 4 --" + rule);
    add(name + "/solve", "solve --size 4x5 -k 4 --" + rule);
    suite.Compare({name + ": speed of prove over solve", "search/" + name + "/solve",
                   "search/" + name + "/prove"});
  }

  for (const auto& [name, words] : {std::pair<std::string, std::string>(
                                        "connect4", "prove --game connect4 --moves 44 --distance"),
                                    {"7x8", "prove --size 7x8 -k 5"},
                                    {"gomoku", "prove --game gomoku --moves h8,h10"}}) {
    add(name + "/1", words);
    add(name + "/2", words, "2");
    suite.Compare({name + " search: speed on two threads over one", "search/" + name + "/1",
                   "search/" + name + "/2"});
  }

  const std::string save = "prove --size 7x8 -k 5 --threads 1 --save @7x8.proof";
  Suite::AddNoughts("search/7x8/save", save);
  Suite::AddNoughts("search/7x8/check", "prove --check @7x8.proof", save);
  suite.Compare({"7x8 search: time with --save over without", "search/7x8/save", "search/7x8/1"});
  suite.Compare(
      {"7x8 proof: speed of the check over the search", "search/7x8/1", "search/7x8/check"});

  const std::string threats = "prove --game gomoku --moves h8,h10 --threads 1 --save @gomoku.proof";
  Suite::AddNoughts("search/gomoku/check", "prove --check @gomoku.proof", threats);
  suite.Compare({"gomoku proof: speed of the check over the search", "search/gomoku/1",
                 "search/gomoku/check"});
}

}  // namespace noughts::bench
