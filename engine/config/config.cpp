#include "config/config.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/file.h"
#include "config/answers/answers.h"
#include "config/reading.h"

namespace capuchin {
namespace {

bool is_yaml(const std::filesystem::path& path) {
  return Pattern::regex(R"(\.ya?ml)").matches(path.extension().string());
}

}  // namespace

void Config::add(Stub stub) {
  stub.rank = static_cast<std::uint32_t>(stubs.size());
  stubs.push_back(std::move(stub));
}

Provisions Config::provisions() const {
  Provisions all{granted, denied};
  std::erase_if(all.granted,
                [&](const auto& name) { return std::ranges::count(denied, name) > 0; });
  for (const PlacedFile& file : files) all.files.push_back(file.target);
  for (const auto& [name, value] : secrets) all.secrets.push_back(name);
  return all;
}

Reading Reading::of(const Item& name) const {
  constexpr int max_depth = 16;
  if (depth == max_depth) name.fail("these files include each other");
  const std::filesystem::path other = (path.parent_path() / name.text()).lexically_normal();
  if (!std::filesystem::is_regular_file(other)) name.fail("there is no file " + other.string());
  return {other, context, config, allowance, depth + 1};
}

std::vector<ScriptStep> read_flow(const Reading& reading) {
  return is_yaml(reading.path) ? read_maestro(reading) : read_robo(reading);
}

void read_any(const Reading& reading) {
  if (Pattern::exact(".har").matches(reading.path.extension().string())) {
    read_har(reading.path, reading.config);
    return;
  }
  if (!is_yaml(reading.path) &&
      !Pattern::exact(".json").matches(reading.path.extension().string())) {
    read_toml(reading);
    return;
  }
  Reaction start{.name = reading.path.string(), .steps = read_flow(reading)};
  if (!start.steps.empty()) reading.config.rules.reactions.push_back(std::move(start));
}

void read_config(const std::filesystem::path& path, const ConfigContext& context, Config& config) {
  Allowance allowance;
  read_any({path, context, config, allowance});
}

bool is_flow(const std::filesystem::path& path) {
  if (is_yaml(path)) return true;
  const std::string text = read_text_file(path);
  const std::size_t start = text.find_first_not_of(" \t\n");
  return start != std::string::npos &&
         std::string_view("[\"#/").find(text[start]) != std::string_view::npos;
}

}  // namespace capuchin
