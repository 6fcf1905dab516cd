#include "tools/noughts/command.h"

int main(int argc, char** argv) {
  namespace cli = noughts::cli;
  cli::Console console;
  return static_cast<int>(cli::Main(cli::AllCommands(), {argv + 1, argv + argc}, console));
}
