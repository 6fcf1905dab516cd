#include "tools/noughts/command.h"

int main(int argc, char** argv) {
  namespace cli = noughts::cli;
  noughts::internal::Cluster alone;
  cli::Console console(alone);
  return static_cast<int>(
      cli::Main({"noughts", cli::AllCommands()}, {argv + 1, argv + argc}, console));
}
