#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "tools/manual/manual.h"

namespace noughts::cli {
namespace {

std::vector<Option> NamedOptions(const Command& command) {
  std::vector<Option> options = command.options;
  std::erase_if(options, [](const Option& option) {
    return !option.name.starts_with('-') || option.name == kRest;
  });
  options.push_back({"--help", "", "List the options"});
  return options;
}

bool TakesPath(const Option& option) { return option.value == "FILE" || option.value == "DIR"; }

std::string InQuotes(const std::string& text) {
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", R"('\'')"}}), "'");
}

}  // namespace

std::string BashCompletion(const std::vector<Command>& commands) {
  std::string names;
  std::string values;
  std::string options;
  for (const Command& command : commands) {
    absl::StrAppend(&names, command.name, " ");
    absl::StrAppend(&options, "    ", command.name, ":-*) words='");
    for (const Option& option : NamedOptions(command)) {
      absl::StrAppend(&options, option.name, " ");
      if (option.value.empty() || TakesPath(option)) continue;
      absl::StrAppendFormat(&values, "    %s:%s) words='%s' ;;\n", command.name, option.name,
                            absl::StrJoin(option.choices, " "));
    }
    options += "' ;;\n";
  }
  return absl::StrFormat(R"bash(_noughts() {
  local word=${COMP_WORDS[COMP_CWORD]} words=files
  ((COMP_CWORD == 1)) && words='%s--help --version'
  case ${COMP_WORDS[1]}:$word in
%s  esac
  case ${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]} in
%s  esac
  COMPREPLY=()
  if [[ $words == files ]]; then
    compopt -o default
  else
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  fi
}
complete -F _noughts noughts
)bash",
                         names, options, values);
}

std::string ZshCompletion(const std::vector<Command>& commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    absl::StrAppend(&names, "  ", InQuotes(command.name + ":" + command.summary), "\n");
    absl::StrAppend(&cases, "  ", command.name, ") _arguments");
    for (const Option& option : NamedOptions(command)) {
      std::string spec = absl::StrCat(option.name, "[", option.help, "]");
      if (!option.value.empty()) absl::StrAppend(&spec, ":", option.value, ":");
      if (TakesPath(option)) spec += "_files";
      if (!option.choices.empty())
        absl::StrAppend(&spec, "(", absl::StrJoin(option.choices, " "), ")");
      absl::StrAppend(&cases, " \\\n    ", InQuotes(spec));
    }
    cases += " '*:file:_files' ;;\n";
  }
  return absl::StrFormat(R"zsh(#compdef noughts
local -a subcommands=(
%s)
if ((CURRENT == 2)); then
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
%sesac
)zsh",
                         names, cases);
}

std::string FishCompletion(const std::vector<Command>& commands) {
  std::string script;
  for (const Command& command : commands) {
    absl::StrAppendFormat(&script, "complete -c noughts -n __fish_use_subcommand -f -a %s -d %s\n",
                          command.name, InQuotes(command.summary));
    for (const Option& option : NamedOptions(command)) {
      const bool is_long = option.name.starts_with("--");
      absl::StrAppendFormat(
          &script, "complete -c noughts -n '__fish_seen_subcommand_from %s' %s %s", command.name,
          is_long ? "-l" : "-s", option.name.substr(is_long ? 2 : 1));
      if (!option.value.empty()) script += TakesPath(option) ? " -r" : " -x";
      if (!option.choices.empty())
        absl::StrAppend(&script, " -a ", InQuotes(absl::StrJoin(option.choices, " ")));
      absl::StrAppend(&script, " -d ", InQuotes(option.help), "\n");
    }
  }
  return script;
}

}  // namespace noughts::cli
