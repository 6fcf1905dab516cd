// Prints the man page or a shell's completion, from the same data as the command's help.

#include <iostream>
#include <map>
#include <string>

#include "tools/manual/manual.h"

int main(int argc, char** argv) {
  namespace cli = noughts::cli;
  const std::map<std::string, std::string (*)(const std::vector<cli::Command>&)> writers = {
      {"man", cli::ManPage},
      {"bash", cli::BashCompletion},
      {"zsh", cli::ZshCompletion},
      {"fish", cli::FishCompletion}};
  const auto writer = writers.find(argc == 2 ? argv[1] : "");
  if (writer == writers.end()) {
    std::cerr << "usage: noughts_manual man|bash|zsh|fish\n";
    return 2;
  }
  return std::cout << writer->second(cli::AllCommands()) << std::flush ? 0 : 2;
}
