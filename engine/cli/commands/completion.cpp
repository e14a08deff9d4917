#include "cli/commands/completion.h"

#include <fmt/format.h>

#include "base/error.h"

namespace capuchin {
namespace {

std::string for_bash(const std::vector<CommandWords>& commands) {
  std::string names = "--help --version";
  std::string cases;
  for (const auto& [name, options] : commands) {
    names += " " + name;
    cases += fmt::format("      {}) words='{}' ;;\n", name, fmt::join(options, " "));
  }
  return fmt::format(R"(_capuchin() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  if ((COMP_CWORD == 1)); then
    words='{}'
  elif [[ $word == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _capuchin capuchin
)",
                     names, cases);
}

std::string for_fish(const std::vector<CommandWords>& commands) {
  std::string script;
  for (const auto& [name, options] : commands) {
    script += fmt::format("complete -c capuchin -f -n __fish_use_subcommand -a {}\n", name);
    for (const std::string& option : options)
      script += fmt::format("complete -c capuchin -n '__fish_seen_subcommand_from {}' -l {}\n",
                            name, option.substr(2));
  }
  return script;
}

}  // namespace

std::string completion_script(const std::string& shell, const std::vector<CommandWords>& commands) {
  if (shell == "bash") return for_bash(commands);
  if (shell == "zsh") return "autoload -U +X bashcompinit && bashcompinit\n" + for_bash(commands);
  if (shell == "fish") return for_fish(commands);
  throw BadInput(fmt::format("the shell must be bash, zsh or fish, not \"{}\"", shell));
}

}  // namespace capuchin
