#include "tools/noughts/command.h"

#include <algorithm>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "noughts/noughts.h"

namespace noughts::cli {
namespace {

void Declare(const Command& command, CLI::App& parser) {
  parser.footer("Example:\n  " + command.example);
  for (const Option& option : command.options) {
    if (option.name == kRest) {
      parser.footer(absl::StrCat("-- ", option.value, " ARG...\n  ", option.help, "\n\n",
                                 parser.get_footer()));
      continue;
    }
    if (option.value.empty()) {
      parser.add_flag(option.name)->description(option.help)->disable_flag_override();
      continue;
    }
    CLI::Option* declared = parser.add_option(option.name)->description(option.help);
    if (option.name.starts_with('-')) {
      declared->type_name(option.value)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    } else if (option.many) {
      declared->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
    }
  }
}

// CLI11 would take a board such as "--X-O----" for an option, and cut up a list in brackets. While
// it parses, they have this in front, which no real argument can contain.
constexpr char kShield = '\0';

bool NeedsShield(const std::string& word) {
  if (word.starts_with('[')) return true;
  return word.starts_with('-') && word.size() >= 4 &&
         word.find_first_not_of("-XOxo._/|,; +0123456789") == std::string::npos;
}

absl::Status Refuse(const std::string& reason, const std::string& command) {
  return absl::InvalidArgumentError(absl::StrCat(reason, "; see '", command, " --help'"));
}

}  // namespace

absl::StatusOr<Invocation> ParseCommandLine(const Program& program,
                                            std::vector<std::string> words) {
  const std::vector<Command>& commands = program.commands;
  CLI::App app("Exhaustive analysis of tic-tac-toe and k in a row.", program.name);
  app.set_version_flag("--version", "noughts " + std::string(kVersion));
  app.footer("Example:\n  " + commands.front().example);
  app.require_subcommand(0, 1);
  std::vector<std::string> names;
  for (const Command& command : commands) {
    Declare(command, *app.add_subcommand(command.name, command.summary));
    names.push_back(command.name);
  }

  const std::string first = words.empty() ? "" : words.front();
  const auto command = std::ranges::find(commands, first, &Command::name);
  const std::string context = command == commands.end() ? program.name : program.name + " " + first;
  const auto no_command = [&] {
    return Refuse(
        absl::StrCat(first.empty() ? "give a command" : "'" + first + "' is not a command",
                     ": choose from ", absl::StrJoin(names, ", ")),
        context);
  };
  Invocation invocation;
  if (const auto rest = std::ranges::find(words, kRest);
      rest != words.end() && command != commands.end() &&
      std::ranges::count(command->options, kRest, &Option::name) > 0) {
    if (rest + 1 == words.end()) return absl::InvalidArgumentError("give a command after --");
    invocation.arguments.Set(kRest, {rest + 1, words.end()});
    words.erase(rest, words.end());
  }
  try {
    for (std::string& word : words) {
      if (NeedsShield(word)) word.insert(word.begin(), kShield);
    }
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForVersion& version) {
    invocation.text = absl::StrCat(version.what(), "\n");
    return invocation;
  } catch (const CLI::CallForHelp&) {
    invocation.text = app.help();
    return invocation;
  } catch (const CLI::ExtrasError&) {
    if (command == commands.end()) return no_command();
    std::string extra = app.remaining(true).front();
    std::erase(extra, kShield);
    return Refuse("unexpected '" + extra + "'", context);
  } catch (const CLI::ParseError& error) {
    return Refuse(error.what(), context);
  }
  if (command == commands.end()) return no_command();

  invocation.command = &*command;
  for (const Option& option : command->options) {
    if (option.name == kRest) continue;
    const CLI::Option* parsed = app.get_subcommand(first)->get_option(option.name);
    std::vector<std::string> values = parsed->results();
    for (std::string& value : values) std::erase(value, kShield);
    if (parsed->count() > 0) invocation.arguments.Set(option.name, std::move(values));
  }
  return invocation;
}

}  // namespace noughts::cli
