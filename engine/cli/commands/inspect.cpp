#include "cli/commands/inspect.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <ostream>

#include "base/error.h"
#include "base/text.h"
#include "dex/dex_file.h"
#include "formats/analysis_json.h"
#include "package/apk.h"
#include "report/json.h"
#include "report/names.h"
#include "report/plain_words.h"

namespace capuchin {
namespace {

using Json = nlohmann::ordered_json;

struct DexSummary {
  std::string name;
  int version = 0;
  std::uint32_t classes = 0;
  std::uint32_t methods = 0;
  std::uint32_t method_ids = 0;
};

std::vector<DexSummary> summarise_dex(const Apk& apk) {
  std::vector<DexSummary> summaries;
  for (const DexImage& image : apk.dex) {
    try {
      for (const dex::DexFile& file : dex::DexFile::read_all(image.bytes)) {
        summaries.push_back({.name = image.name,
                             .version = file.version(),
                             .classes = file.class_count(),
                             .methods = file.defined_method_count(),
                             .method_ids = file.method_id_count()});
      }
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("{}: {}: {}", apk.path.string(), image.name, error.what()));
    }
  }
  return summaries;
}

// The attributes that are set, by their names in the manifest.
std::vector<std::pair<std::string, std::string>> attributes_of(const IntentData& data) {
  std::vector<std::pair<std::string, std::string>> attributes{
      {"scheme", data.scheme},
      {"host", data.host},
      {"port", data.port},
      {"path", data.path},
      {"pathPrefix", data.path_prefix},
      {"pathSuffix", data.path_suffix},
      {"pathPattern", data.path_pattern},
      {"pathAdvancedPattern", data.path_advanced_pattern},
      {"ssp", data.ssp},
      {"sspPrefix", data.ssp_prefix},
      {"sspPattern", data.ssp_pattern},
      {"mimeType", data.mime_type}};
  std::erase_if(attributes, [](const auto& attribute) { return attribute.second.empty(); });
  return attributes;
}

Json filter_json(const IntentFilter& filter) {
  Json all_data = Json::array();
  for (const IntentData& data : filter.data) {
    Json& object = all_data.emplace_back(Json::object());
    for (const auto& [name, value] : attributes_of(data)) object[name] = value;
  }
  return {{"actions", filter.actions},
          {"categories", filter.categories},
          {"data", all_data},
          {"priority", filter.priority}};
}

Json component_json(const Component& component) {
  Json json{{"kind", element_name(component.kind)},
            {"name", component.name},
            {"enabled", component.enabled},
            {"exported", component.exported},
            {"permission", component.permission}};
  if (component.kind == ComponentKind::alias) json["target"] = component.target;
  if (component.kind == ComponentKind::provider) {
    json["authorities"] = component.authorities;
    json["read_permission"] = component.read_permission;
    json["write_permission"] = component.write_permission;
  }
  json["filters"] = Json::array();
  for (const IntentFilter& filter : component.filters) {
    json["filters"].push_back(filter_json(filter));
  }
  return json;
}

Json app_json(const Apk& apk, const std::vector<DexSummary>& dex) {
  const Manifest& manifest = apk.manifest;
  Json json{{"format", 1},
            {"package", manifest.package},
            {"label", manifest.label},
            {"version_name", manifest.version_name},
            {"version_code", manifest.version_code},
            {"min_sdk", manifest.min_sdk},
            {"target_sdk", manifest.target_sdk},
            {"debuggable", manifest.debuggable},
            {"application_class", manifest.application_class},
            {"sha256", apk.sha256},
            {"permissions", manifest.permissions}};
  for (const char* list : {"launchers", "dex", "native_libraries", "components"}) {
    json[list] = Json::array();
  }
  for (const Component& launcher : manifest.launchers()) json["launchers"].push_back(launcher.name);
  for (const DexSummary& file : dex) {
    json["dex"].push_back({{"name", file.name},
                           {"version", file.version},
                           {"classes", file.classes},
                           {"methods", file.methods},
                           {"method_ids", file.method_ids}});
  }
  for (const NativeLibrary& library : apk.native_libraries) {
    json["native_libraries"].push_back({{"abi", library.abi}, {"name", library.name}});
  }
  for (const Component& component : manifest.components) {
    json["components"].push_back(component_json(component));
  }
  return json;
}

using Lines = std::vector<std::string>;

std::string describe(const Component& component) {
  std::string line = fmt::format("{} {}", element_name(component.kind), component.name);
  if (!component.target.empty()) line += " -> " + component.target;
  if (!component.enabled) line += ", disabled";
  if (component.exported) line += ", exported";
  if (!component.permission.empty()) line += ", needs " + component.permission;
  if (component.kind == ComponentKind::provider) {
    if (component.read_permission != component.permission) {
      line += ", reading needs " + component.read_permission;
    }
    if (component.write_permission != component.permission) {
      line += ", writing needs " + component.write_permission;
    }
  }
  return line;
}

Lines component_lines(const Manifest& manifest) {
  Lines lines;
  for (const Component& component : manifest.components) {
    lines.push_back(describe(component));
    for (const std::string& authority : component.authorities) {
      lines.push_back("  content://" + authority);
    }
    for (const IntentFilter& filter : component.filters) {
      lines.push_back(fmt::format("  on {}", fmt::join(filter.actions, ", ")));
      for (const std::string& name : filter.categories) lines.push_back("    category " + name);
      for (const IntentData& data : filter.data) {
        std::string& line = lines.emplace_back("    data");
        for (const auto& [name, value] : attributes_of(data)) {
          line += fmt::format(" {}={}", name, value);
        }
      }
    }
  }
  return lines;
}

Lines graph_lines(const IntentMap& map) {
  std::map<std::string, std::vector<std::string>> targets;
  for (const EntryPoint& entry_point : map.entry_points) {
    for (const std::string& sender : entry_point.senders)
      targets[sender].push_back(entry_point.component);
  }
  Lines lines;
  for (const auto& [sender, components] : targets) {
    lines.push_back(sender);
    for (const std::string& component : components) lines.push_back("  -> " + component);
  }
  return lines;
}

Lines candidate_lines(const IntentMap& map) {
  Lines lines;
  for (const EntryPoint& entry_point : map.entry_points) {
    lines.push_back(fmt::format("{}{}", entry_point.component,
                                entry_point.open ? "" : ", which a phone lets no other app start"));
    for (IntentCandidate candidate : entry_point.candidates) {
      candidate.intent.component = "it";
      lines.push_back(fmt::format("  {}{}: {}", name_of(candidate.source),
                                  candidate.certain ? "" : ", in part guessed",
                                  plain_words(candidate.intent)));
    }
  }
  return lines;
}

Lines callback_lines(const CallbackMap& map) {
  Lines lines;
  for (const Callback& callback : map.callbacks) {
    lines.push_back(fmt::format("{}.{}, of {}", callback.class_name, callback.method,
                                callback.declared_in.empty() ? "a layout" : callback.declared_in));
    if (!callback.activities.empty())
      lines.push_back(fmt::format("  in {}", fmt::join(callback.activities, ", ")));
    for (const PathInput& input : callback.inputs) lines.push_back("  with " + plain_words(input));
    for (const std::string& text : callback.texts)
      lines.push_back(fmt::format("  looks for the text \"{}\"", text));
    if (callback.exhausted_budget) lines.emplace_back("  and perhaps more");
  }
  return lines;
}

Lines dependency_lines(const CallbackMap& map) {
  Lines lines;
  const auto add = [&](std::string_view verb, const std::vector<std::size_t>& indices) {
    for (const std::size_t index : indices) {
      const Callback& callback = map.callbacks[index];
      lines.push_back(fmt::format("  {} by {}.{}", verb, callback.class_name, callback.method));
    }
  };
  for (const Dependency& dependency : map.dependencies) {
    lines.push_back(dependency.field);
    add("written", dependency.writers);
    add("read", dependency.readers);
  }
  return lines;
}

void print_text(const Apk& apk, const Analyses& analyses, const std::vector<DexSummary>& dex,
                std::ostream& out) {
  const Manifest& manifest = apk.manifest;
  const auto field = [&out](std::string_view name, std::string_view value) {
    if (!value.empty()) out << fmt::format("{:<13}{}\n", name, printable(value));
  };
  const auto section = [&out](std::string_view title, const Lines& lines) {
    out << '\n' << title << (lines.empty() ? ": none\n" : ":\n");
    for (const std::string& line : lines) out << "  " << printable(line) << '\n';
  };

  field("Package", manifest.package);
  field("Label", manifest.label);
  field("Version", manifest.version_name);
  field("Version code", std::to_string(manifest.version_code));
  field("API levels", fmt::format("minimum {}, target {}", manifest.min_sdk, manifest.target_sdk));
  field("Debuggable", manifest.debuggable ? "yes" : "no");
  field("Application", manifest.application_class);
  field("SHA-256", apk.sha256);

  Lines launchers;
  for (const Component& launcher : manifest.launchers()) launchers.push_back(launcher.name);
  section("Launchers", launchers);

  Lines code;
  for (const DexSummary& file : dex) {
    code.push_back(fmt::format("{}: version {:03}, {} {}, {}", file.name, file.version,
                               file.classes, file.classes == 1 ? "class" : "classes",
                               counted(file.methods, "method")));
  }
  section("Code", code);

  Lines libraries;
  for (const NativeLibrary& library : apk.native_libraries) {
    libraries.push_back(library.abi + '/' + library.name);
  }
  section("Native libraries", libraries);
  section("Permissions", manifest.permissions);
  section("Components", component_lines(manifest));
  section("Who starts what", graph_lines(analyses.intents));
  section("Intents that suit them", candidate_lines(analyses.intents));
  if (!analyses.callbacks) return;
  section("Callbacks", callback_lines(*analyses.callbacks));
  section("Fields that only callbacks write", dependency_lines(*analyses.callbacks));
}

}  // namespace

void inspect(const Apk& apk, const Analyses& analyses, bool json, std::ostream& out) {
  const std::vector<DexSummary> dex = summarise_dex(apk);
  if (json) {
    Json all = app_json(apk, dex);
    all.update(Json::parse(intent_map_json(analyses.intents)));
    if (analyses.callbacks) all.update(Json::parse(callback_map_json(*analyses.callbacks)));
    // As ASCII, since JSON would let some control characters through to the terminal.
    out << printable_lines(all.dump(2, ' ', /*ensure_ascii=*/true)) << '\n';
  } else {
    print_text(apk, analyses, dex, out);
  }
}

}  // namespace capuchin
