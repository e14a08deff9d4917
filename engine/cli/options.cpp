#include "cli/options.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <limits>

#include "cli/values.h"
#include "model/addresses.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t max_jobs = 256;

constexpr std::uint64_t max_number = std::numeric_limits<std::uint64_t>::max();

fs::path path_given(const std::string& option, const std::string& placeholder,
                    const std::string& text) {
  if (text.empty())
    throw BadInput(
        fmt::format("{} must name a {}", option, placeholder == "DIR" ? "folder" : "file"));
  return text;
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

void add_strategy_options(CLI::App& command, RunConfig& run_config) {
  add_value(command, "--actions", "FORM",
            "faithful (the default) or approximate, which calls handlers",
            [&run_config](const std::string& text) {
              run_config.approximate = parse_either("--actions", text, "faithful", "approximate");
            });
  for (const StrategyOption& option : strategy_options()) {
    const std::string flag(option.flag);
    const auto take = [option, &run_config](const std::string& text) {
      parse_strategy_option(option, text, run_config.options);
    };
    using enum StrategyOption::Form;
    if (option.form == number || option.form == word) {
      add_value(command, flag, option.form == number ? "N" : "WORD", std::string(option.help),
                take);
    } else {
      add_values(command, flag, option.form == words ? "A,B" : "NAME=N", std::string(option.help),
                 take);
    }
    if (option.help.empty()) command.get_option(flag)->group("");
  }
}

void add_paths(CLI::App& command, const std::string& name, const std::string& placeholder,
               const std::string& help, std::vector<fs::path>& paths) {
  add_values(command, name, placeholder, help + "; may be repeated",
             [name, placeholder, &paths](const std::string& text) {
               paths.push_back(path_given(name, placeholder, text));
             });
}

void add_ci_options(CLI::App& command, TestOptions& options) {
  add_path(command, "--baseline", "FILE",
           "An earlier run's report.json or folder: only new findings fail", options.baseline);
  add_values(command, "--require-screen", "ACTIVITY",
             "Exit 3 if it was never reached; may be repeated",
             [&options](const std::string& text) { options.required_screens.push_back(text); });
}

void choose_strategies(const std::string& text, RunConfig& run_config) {
  run_config.names_strategies = text != "mix";
  run_config.strategies =
      run_config.names_strategies ? parse_strategies(text) : default_strategy_names();
}

void add_long_run_options(CLI::App& command, TestOptions& options) {
  command.add_flag("--resume", options.resume, "Go on with the run that is saved in --out, if any");
  add_path(command, "--start-from", "DIR",
           "Begin with what a run of this build has found and learnt", options.start_from);
  add_value(command, "--shard", "I/N", "Do one of N parts of the work, for `capuchin merge`",
            [&options](const std::string& text) { options.run_config.shard = parse_shard(text); });
}

}  // namespace

void add_value(CLI::App& command, const std::string& name, const std::string& placeholder,
               const std::string& help, const std::function<void(const std::string&)>& take) {
  command.add_option_function(name, take, help)->type_name(placeholder);
}

void add_path(CLI::App& command, const std::string& name, const std::string& placeholder,
              const std::string& help, fs::path& path) {
  add_value(command, name, placeholder, help, [name, placeholder, &path](const std::string& text) {
    path = path_given(name, placeholder, text);
  });
}

void add_app_arguments(CLI::App& command, AppFiles& files) {
  command
      .add_option_function<std::string>(
          "APP", [&files](const std::string& text) { files.path = text; },
          "An .apk, .aab, .apks, .xapk or .apkm, or a folder with a base and its splits")
      ->required()
      ->type_name("");
  add_paths(command, "--split", "FILE", "A split of the APK", files.splits);
}

void add_config_option(CLI::App& command, AppOptions& options) {
  add_paths(command, "--config", "FILE",
            "Rules in TOML, a HAR file, a Maestro flow or a Robo script", options.configs);
}

void add_running_options(CLI::App& command, AppOptions& options, Host& host) {
  add_path(command, "--mapping", "FILE", "R8's mapping.txt, to get the source's names",
           options.mapping);
  command.add_flag("--allow-network", options.allow_network,
                   "Let the app use this machine's network");
  add_values(
      command, "--allow-host", "NAME", "Let the app reach only this host; may be repeated",
      [&options, &host](const std::string& name) {
        if (!is_host(name)) {
          throw BadInput(fmt::format(
              "--allow-host takes a host alone, such as api.example.com, and not '{}'", name));
        }
        options.allow_network = true;
        host.allowed_hosts.push_back(name);
      });
  command.get_option("--allow-host")->excludes("--allow-network");
  command.add_flag("--offline", options.offline, "Give the app no simulated internet")
      ->excludes("--allow-network");
  command.add_flag_callback(
      "--no-sandbox", [&host] { host.sandbox = false; },
      "Run the app with access to your files and network");
}

void add_phone_options(CLI::App& command, PhoneOptions& options) {
  add_values(command, "--device", "SERIAL",
             "Run on a phone or emulator of `adb devices`, or on any or all; may be repeated",
             [&options](const std::string& text) { options.serials.push_back(text); });
  command.get_option("--device")->excludes("--allow-host");
  command.add_flag("--wipe", options.wipe, "Do not ask before wiping the app there");
  add_path(command, "--agent-key", "FILE",
           "Put the agent into the app there; a keystore with the app's key", options.agent_key);
  command.add_flag("--resign", options.resign, "The same, by signing a copy of the app anew");
}

void add_serve_options(CLI::App& command, ServeOptions& options) {
  add_value(command, "--port", "N", "The port on 127.0.0.1; 0 for any (default 6520)",
            [&options](const std::string& text) {
              options.port =
                  static_cast<std::uint16_t>(parse_number("--port", text, 0, UINT16_MAX));
            });
  add_values(command, "--without", "PART",
             "A command or an adb feature that the phone is to lack; may be repeated",
             [&options](const std::string& text) { options.without.insert(text); });
}

void add_result_options(CLI::App& command, TestOptions& options) {
  add_path(command, "--out", "DIR", "Folder for the results (default capuchin-out)", options.out);
  add_value(command, "--fail-on", "LEVEL",
            "What gives exit 1: error (the default), warning, user, confirmed, likely or never",
            [&options](const std::string& text) { options.fail_on = parse_fail_on(text); });
  add_value(command, "--min-coverage", "PERCENT", "Exit 3 if less of the app's own code ran",
            [&options](const std::string& text) {
              options.run_config.min_coverage = parse_percent("--min-coverage", text);
            });
  add_paths(command, "--sources", "DIR", "Where SARIF and LCOV should point to", options.sources);
}

void add_test_options(CLI::App& command, TestOptions& options) {
  RunConfig& run_config = options.run_config;
  add_value(command, "--time", "TIME",
            "Explore for so long, such as 90s, 5m or 1h; all ends within 1.25 times that and 20s",
            [&run_config](const std::string& text) { run_config.time = parse_time(text); });
  add_value(command, "--events", "N", "Explore for so many events",
            [&run_config](const std::string& text) {
              run_config.events = parse_number("--events", text, 1, max_number);
            });
  add_value(command, "--seed", "N", "Seed of all random choices (default 1)",
            [&run_config](const std::string& text) {
              run_config.seed = parse_number("--seed", text, 0, max_number);
            });
  add_value(command, "--jobs", "N",
            "Workers that explore at once (default: as many as fit; 1 with --events)",
            [&options](const std::string& text) {
              options.jobs = parse_number("--jobs", text, 1, max_jobs);
            });
  add_result_options(command, options);
  add_value(command, "--strategy", "A,B",
            fmt::format("mix (the default), or any of {}", fmt::join(strategy_names(), ", ")),
            [&run_config](const std::string& text) { choose_strategies(text, run_config); });
  add_values(command, "--phone", "SETTINGS",
             "A phone to test on, such as 600x960,de-DE,dark,api36; may be repeated",
             [&options](const std::string& text) { options.phones.push_back(parse_phone(text)); });
  add_paths(command, "--seed-test", "FILE", "A sequence for independence to insert steps into",
            options.seed_tests);
  add_path(command, "--script", "FILE",
           "A sequence, Maestro flow or Robo script to explore onwards from", options.script);
  add_values(command, "--input", "NAME=VALUE",
             "The value for the widgets of that name; may be repeated",
             [&run_config](const std::string& text) {
               run_config.rules.inputs.push_back(parse_input(text));
             });
  add_ci_options(command, options);
  add_long_run_options(command, options);
  add_strategy_options(command, run_config);
}

}  // namespace capuchin
