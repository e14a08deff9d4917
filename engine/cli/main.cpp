#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <functional>
#include <iostream>
#include <map>

#include "app/cached_analysis.h"
#include "base/error.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/commands/completion.h"
#include "cli/commands/doctor.h"
#include "cli/commands/export_command.h"
#include "cli/commands/inspect.h"
#include "cli/commands/merge_command.h"
#include "cli/commands/replay_command.h"
#include "cli/commands/shell_command.h"
#include "cli/options.h"
#include "cli/values.h"
#include "config/phone.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t demo_events = 1200;

constexpr auto test_examples = R"(Examples:
  capuchin test app.apk
  capuchin test app.aab --time 2m --config capuchin.toml
  capuchin test app.apk --mapping mapping.txt --baseline last-run --min-coverage 40

Exit codes: 0 passed, 1 bugs found, 2 bad input, 3 no verdict.)";

constexpr auto replay_examples = R"(Examples:
  capuchin replay app.apk capuchin-out/findings/5b022a66.json --screenshots steps
  capuchin replay app.apk login.yaml)";

constexpr auto export_example = R"(Example:
  capuchin export capuchin-out/findings/5b022a66.json --as maestro > crash.yaml)";

constexpr auto merge_example = R"(Example:
  capuchin test app.apk --shard 1/2 --out first
  capuchin test app.apk --shard 2/2 --out second
  capuchin merge first second)";

fs::path cache_folder() {
  if (const fs::path own = environment_variable("CAPUCHIN_CACHE"); !own.empty()) return own;
  if (const fs::path all = environment_variable("XDG_CACHE_HOME"); !all.empty())
    return all / "capuchin";
  return fs::path(environment_variable("HOME")) / ".cache" / "capuchin";
}

class Program {
 public:
  explicit Program(const char* name) {
    if (options_.program.empty()) options_.program = name;
    cli_.set_version_flag("--version", fmt::format("capuchin {}", program_version()));
    cli_.require_subcommand(0, 1);
    add_app_commands();
    add_scaling_commands();
    add_other_commands();
    cli_.footer(test_examples);
  }

  ExitCode run(int argc, char** argv) {
    try {
      cli_.parse(argc, argv);
    } catch (const CLI::Success& help_or_version) {
      cli_.exit(help_or_version);
      return ExitCode::passed;
    } catch (const CLI::ParseError& error) {
      throw BadInput(fmt::format("{} (see capuchin --help)", error.what()));
    }
    if (!cli_.get_subcommands().empty())
      return actions_.at(cli_.get_subcommands().front()->get_name())();
    std::cerr << cli_.help();
    return ExitCode::bad_input;
  }

 private:
  CLI::App& add_command(const std::string& name, const std::string& help,
                        std::function<ExitCode()> action) {
    actions_[name] = std::move(action);
    return *cli_.add_subcommand(name, help);
  }

  void add_app_commands() {
    AppOptions& app = options_.app;
    CLI::App& test = add_command("test", "Test an app, for 5 minutes unless told otherwise",
                                 [this] { return run_test(options_, host_); });
    CLI::App& replay = add_command("replay", "Take a finding's steps again", [this] {
      return run_replay(options_.app, steps_, screenshots_, host_);
    });
    CLI::App& shell = add_command("shell", "Use an app one action at a time, and save the steps",
                                  [this] { return run_shell(options_.app, host_, phone_); });
    CLI::App& serve = add_command("serve", "Offer an app as a device for `adb connect`", [this] {
      return run_serve(options_.app, host_, phone_, serving_);
    });
    CLI::App& inspection =
        add_command("inspect", "Print what is known of an app without a run", [this] {
          const Apk apk = read_app(options_.app.files, host_.cache);
          std::optional<CallbackMap> callbacks;
          if (!host_.runtime.empty()) callbacks = cached_callbacks(apk, host_.runtime, host_.cache);
          inspect(apk, {cached_intents(apk, host_.cache), std::move(callbacks)}, json_, std::cout);
          return ExitCode::passed;
        });
    CLI::App& demo = add_command("demo", "Test a small buggy app that comes with Capuchin",
                                 [this] { return run_demo(); });

    for (CLI::App* command : {&test, &replay, &shell, &serve, &inspection})
      add_app_arguments(*command, app.files);
    for (CLI::App* command : {&test, &replay, &shell, &demo}) add_config_option(*command, app);
    for (CLI::App* command : {&test, &demo}) add_test_options(*command, options_);
    for (CLI::App* command : {&test, &replay, &shell, &serve, &demo})
      add_running_options(*command, app, host_);
    for (CLI::App* command : {&test, &replay}) add_phone_options(*command, app.phones);
    add_serve_options(serve, serving_);
    add_path(test, "--record", "FILE", "Save the answers of the --allow-host hosts as a HAR file",
             options_.recording);
    test.get_option("--record")->needs("--allow-host")->excludes("--offline", "--resume");
    test.footer(test_examples);
    replay.footer(replay_examples);
    replay
        .add_option("FINDING", steps_,
                    "A file from findings/, a saved sequence, a Maestro flow or a Robo script")
        ->required()
        ->type_name("");
    add_path(replay, "--screenshots", "DIR", "Save a picture of the screen at each step",
             screenshots_);
    for (CLI::App* command : {&shell, &serve}) {
      add_value(*command, "--phone", "SETTINGS", "The phone, such as 600x960,de-DE,dark,api36",
                [this](const std::string& text) { phone_ = parse_phone(text); });
    }
    inspection.add_flag("--json", json_, "Print it as JSON");
  }

  void add_scaling_commands() {
    CLI::App& merge = add_command("merge", "Join the results of several runs into one report",
                                  [this] { return run_merge(runs_, options_); });
    merge.add_option("RUN", runs_, "The folder of a run or a shard, or its run.saved")
        ->required()
        ->type_name("");
    add_result_options(merge, options_);
    add_path(merge, "--app", "FILE", "Where the replay commands are to look for the app",
             options_.app.files.path);
    merge.footer(merge_example);

    // The launcher hands it to the driver.
    add_command("cluster", "Test an app, or a folder of apps, on a Ray cluster", []() -> ExitCode {
      throw Error("cluster needs the script ./capuchin");
    }).allow_extras();
  }

  void add_other_commands() {
    CLI::App& exporting = add_command("export", "Print a finding's steps for another tool", [this] {
      run_export(steps_, format_, std::cout, std::cerr);
      return ExitCode::passed;
    });
    exporting.add_option("FINDING", steps_, "A file from findings/, or a saved sequence")
        ->required()
        ->type_name("");
    exporting
        .add_option("--as", format_, fmt::format("One of {}", fmt::join(export_formats(), ", ")))
        ->required()
        ->type_name("FORMAT");
    exporting.footer(export_example);

    // The launcher has done the fetching by the time that this program runs.
    const auto check_up = [this] {
      return doctor(host_.runtime, host_.cache, std::cout) ? ExitCode::passed
                                                           : ExitCode::no_verdict;
    };
    add_command("setup", "Fetch and build all that a run needs, for use without a network",
                check_up);
    add_command("doctor", "Check the set-up, and say how to mend it", check_up);

    CLI::App& completion = add_command(
        "completion", "Print the script that makes a shell complete these commands", [this] {
          std::cout << completion_script(format_, command_words());
          return ExitCode::passed;
        });
    completion.add_option("SHELL", format_, "bash, zsh or fish")->required()->type_name("");
  }

  std::vector<CommandWords> command_words() const {
    std::vector<CommandWords> commands;
    for (const CLI::App* command : cli_.get_subcommands({})) {
      CommandWords& words = commands.emplace_back(CommandWords{command->get_name()});
      for (const CLI::Option* option : command->get_options()) {
        if (option->get_group().empty()) continue;  // --help does not list it either
        for (const std::string& name : option->get_lnames()) words.options.push_back("--" + name);
      }
    }
    return commands;
  }

  ExitCode run_demo() {
    options_.app.files.path = host_.runtime / "demo.apk";
    if (host_.runtime.empty() || !fs::exists(options_.app.files.path)) {
      throw Error("the demo app has not been built; run ./capuchin demo");
    }
    if (!options_.run_config.time && !options_.run_config.events)
      options_.run_config.events = demo_events;
    return run_test(options_, host_);
  }

  CLI::App cli_{"Explores an Android app, and reports each crash with steps that reproduce it.",
                "capuchin"};
  std::map<std::string, std::function<ExitCode()>> actions_;
  Host host_{.runtime = environment_variable("CAPUCHIN_RUNTIME"), .cache = cache_folder()};
  TestOptions options_{.program = environment_variable("CAPUCHIN_COMMAND")};
  std::string steps_;
  std::vector<fs::path> runs_;
  fs::path screenshots_;
  DeviceSettings phone_ = undescribed_phone();
  ServeOptions serving_;
  std::string format_;
  bool json_ = false;
};

int failed(const std::exception& error, ExitCode code) {
  std::cerr << "capuchin: " << printable(error.what()) << '\n';
  return static_cast<int>(code);
}

}  // namespace
}  // namespace capuchin

int main(int argc, char** argv) {
  using namespace capuchin;
  try {
    return static_cast<int>(Program(argv[0]).run(argc, argv));
  } catch (const BadInput& error) {
    return failed(error, ExitCode::bad_input);
  } catch (const std::exception& error) {
    return failed(error, ExitCode::no_verdict);
  }
}
