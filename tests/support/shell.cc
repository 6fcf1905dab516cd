#include "tests/support/shell.h"

#include <sys/wait.h>

#include <filesystem>

namespace noughts::test {

Ran Shell(const std::string& line, const Folder& folder) {
  const Folder own;
  const char* command = std::getenv("NOUGHTS");
  const auto path = std::filesystem::absolute(command == nullptr ? "noughts" : command);
  std::filesystem::create_symlink(path, own.path() + "/noughts");
  std::filesystem::create_symlink(path.parent_path() / "check_proof", own.path() + "/check_proof");
  own.Write("script", "PATH='" + own.path() + "':$PATH\ncd '" + folder.path() + "'\n" + line);
  const int status =  // NOLINTNEXTLINE(bugprone-command-processor): the tests are shell lines.
      std::system(("cd '" + own.path() + "' && bash script >out 2>err </dev/null").c_str());
  return {WEXITSTATUS(status), ReadFile(own.path() + "/out"), ReadFile(own.path() + "/err")};
}

void ExpectRefused(const std::string& line, const std::string& words, const Folder& folder) {
  const Ran ran = Shell(line, folder);
  EXPECT_EQ(ran.exit, 2) << line;
  EXPECT_EQ(ran.out, "") << line;
  EXPECT_THAT(ran.err, HasSubstr(words)) << line;
}

}  // namespace noughts::test
