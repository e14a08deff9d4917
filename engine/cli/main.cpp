#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <optional>

#include "base/error.h"
#include "base/text.h"
#include "cli/doctor.h"
#include "cli/inspect.h"
#include "cli/replay_command.h"
#include "cli/shell_command.h"
#include "cli/test_command.h"
#include "cli/values.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::minutes default_time(5);
constexpr std::uint64_t demo_events = 400;
constexpr std::uint64_t max_jobs = 256;
constexpr std::uint64_t max_depth = 1000;
constexpr std::uint64_t max_number = std::numeric_limits<std::uint64_t>::max();

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

fs::path cache_folder() {
  if (const fs::path own = variable("CAPUCHIN_CACHE"); !own.empty()) return own;
  if (const fs::path all = variable("XDG_CACHE_HOME"); !all.empty()) return all / "capuchin";
  return fs::path(variable("HOME")) / ".cache" / "capuchin";
}

void add_value(CLI::App& command, const std::string& name, const std::string& placeholder,
               const std::string& help, const std::function<void(const std::string&)>& take) {
  command.add_option_function(name, take, help)->type_name(placeholder);
}

void add_values(CLI::App& command, const std::string& name, const std::string& placeholder,
                const std::string& help, const std::function<void(const std::string&)>& take) {
  const auto take_all = [take](const std::vector<std::string>& all) {
    std::ranges::for_each(all, take);
  };
  command.add_option_function<std::vector<std::string>>(name, take_all, help)
      ->type_name(placeholder)
      ->allow_extra_args(false);
}

void add_tactics_options(CLI::App& command, Tactics& tactics) {
  add_values(command, "--input", "NAME=VALUE",
             "The value for the widgets of that name; may be repeated",
             [&tactics](const std::string& text) { tactics.rules.push_back(parse_input(text)); });
  add_value(command, "--actions", "FORM",
            "faithful (the default) or approximate, which calls handlers",
            [&tactics](const std::string& text) {
              tactics.approximate = parse_either("--actions", text, "faithful", "approximate");
            });
  add_value(command, "--choice", "HOW", "How guided chooses: by the model (the default), or random",
            [&tactics](const std::string& text) {
              tactics.random_choice = parse_either("--choice", text, "model", "random");
            });
  add_value(command, "--order", "ORDER", "How systematic searches: breadth (the default) or depth",
            [&tactics](const std::string& text) {
              tactics.order = parse_either("--order", text, "breadth", "depth")
                                  ? SearchOrder::depth_first
                                  : SearchOrder::breadth_first;
            });
  add_value(command, "--depth", "N", "The most actions in a row that systematic takes (default 4)",
            [&tactics](const std::string& text) {
              tactics.depth = parse_number("--depth", text, 1, max_depth);
            });
}

void add_sandbox_options(CLI::App& command, Host& host, bool& network) {
  command.add_flag("--allow-network", network, "Let the app use this machine's network");
  command.add_flag_callback(
      "--no-sandbox", [&host] { host.sandbox = false; },
      "Run the app with access to your files and network");
}

void add_test_options(CLI::App& command, TestOptions& options, Host& host) {
  Plan& plan = options.plan;
  add_value(command, "--time", "TIME", "Explore for so long, such as 90s, 5m or 1h",
            [&plan](const std::string& text) { plan.time = parse_time(text); });
  add_value(command, "--events", "N", "Explore for so many events",
            [&plan](const std::string& text) {
              plan.events = parse_number("--events", text, 1, max_number);
            });
  add_value(command, "--seed", "N", "Seed of all random choices (default 1)",
            [&plan](const std::string& text) {
              plan.seed = parse_number("--seed", text, 0, max_number);
            });
  add_value(command, "--jobs", "N",
            "Workers that explore at once (default: as many as fit; 1 with --events)",
            [&options](const std::string& text) {
              options.jobs = parse_number("--jobs", text, 1, max_jobs);
            });
  add_value(command, "--out", "DIR", "Folder for the results (default capuchin-out)",
            [&options](const std::string& text) {
              if (text.empty()) throw BadInput("--out must name a folder");
              options.out = text;
            });
  add_value(command, "--strategy", "A,B",
            fmt::format("Any of {} (default {})", fmt::join(strategy_names(), ", "),
                        fmt::join(default_strategy_names(), ",")),
            [&plan](const std::string& text) { plan.strategies = parse_strategies(text); });
  add_value(command, "--fail-on", "LEVEL",
            "What gives exit 1: user, confirmed (the default), likely or never",
            [&options](const std::string& text) { options.fail_on = parse_fail_on(text); });
  add_values(command, "--phone", "SETTINGS",
             "A phone to test on, such as 600x960,de-DE,dark; may be repeated",
             [&options](const std::string& text) { options.phones.push_back(parse_phone(text)); });
  add_value(command, "--script", "FILE", "Steps to take first, and to explore onwards from",
            [&options](const std::string& text) {
              if (text.empty()) throw BadInput("--script must name a file");
              options.script = text;
            });
  add_tactics_options(command, plan.tactics);
  add_sandbox_options(command, host, options.allow_network);
}

ExitCode run_demo(TestOptions options, const Host& host) {
  options.app = host.runtime / "demo.apk";
  if (host.runtime.empty() || !fs::exists(options.app)) {
    throw Error("the demo app has not been built; run ./capuchin demo");
  }
  if (!options.plan.time && !options.plan.events) options.plan.events = demo_events;
  return run_test(options, host);
}

ExitCode run(int argc, char** argv) {
  Host host{.runtime = variable("CAPUCHIN_RUNTIME"), .cache = cache_folder()};
  TestOptions options{.program = variable("CAPUCHIN_COMMAND")};
  if (options.program.empty()) options.program = argv[0];
  std::string app;
  std::string finding;
  bool json = false;

  CLI::App cli("Explores an Android app, and reports each crash with steps that reproduce it.",
               "capuchin");
  cli.set_version_flag("--version", "capuchin " CAPUCHIN_VERSION);
  cli.require_subcommand(0, 1);
  const auto add_app_command = [&](const std::string& name, const std::string& help) {
    CLI::App* command = cli.add_subcommand(name, help);
    command->add_option("APP", app, "The app's APK")->required()->type_name("");
    return command;
  };
  CLI::App* test = add_app_command("test", "Test an app, for 5 minutes unless told otherwise");
  add_test_options(*test, options, host);
  CLI::App* replay = add_app_command("replay", "Take a finding's steps again");
  replay->add_option("FINDING", finding, "A file from findings/, or a saved sequence")
      ->required()
      ->type_name("");
  add_sandbox_options(*replay, host, options.allow_network);
  CLI::App* shell = add_app_command("shell", "Use an app one action at a time, and save the steps");
  DeviceSettings phone;
  add_value(*shell, "--phone", "SETTINGS", "The phone, such as 600x960,de-DE,dark",
            [&phone](const std::string& text) { phone = parse_phone(text); });
  add_sandbox_options(*shell, host, options.allow_network);
  CLI::App* inspection = add_app_command("inspect", "Print what is known of an app without a run");
  inspection->add_flag("--json", json, "Print it as JSON");
  CLI::App* demo = cli.add_subcommand("demo", "Test a small buggy app that comes with Capuchin");
  add_test_options(*demo, options, host);
  CLI::App* check_up = cli.add_subcommand("doctor", "Check the set-up, and say how to mend it");

  try {
    cli.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    cli.exit(help_or_version);
    return ExitCode::passed;
  } catch (const CLI::ParseError& error) {
    throw BadInput(fmt::format("{} (see capuchin --help)", error.what()));
  }

  if (test->parsed()) {
    options.app = app;
    if (!options.plan.time && !options.plan.events) options.plan.time = default_time;
    return run_test(options, host);
  }
  if (replay->parsed()) return run_replay(app, finding, host, options.allow_network);
  if (shell->parsed()) {
    phone.network = options.allow_network;
    return run_shell(app, host, phone);
  }
  if (demo->parsed()) return run_demo(options, host);
  if (inspection->parsed()) {
    inspect(app, json, std::cout);
    return ExitCode::passed;
  }
  if (check_up->parsed()) {
    return doctor(host.runtime, host.cache, std::cout) ? ExitCode::passed : ExitCode::no_verdict;
  }
  std::cerr << cli.help();
  return ExitCode::bad_input;
}

int failed(const std::exception& error, ExitCode code) {
  std::cerr << "capuchin: " << printable(error.what()) << '\n';
  return static_cast<int>(code);
}

}  // namespace
}  // namespace capuchin

int main(int argc, char** argv) {
  using namespace capuchin;
  try {
    return static_cast<int>(run(argc, argv));
  } catch (const BadInput& error) {
    return failed(error, ExitCode::bad_input);
  } catch (const std::exception& error) {
    return failed(error, ExitCode::no_verdict);
  }
}
