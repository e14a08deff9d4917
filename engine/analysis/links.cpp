#include "analysis/links.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "analysis/workbench.h"
#include "analysis/xml_files.h"

namespace capuchin::analysis {
namespace {

constexpr std::size_t max_links_per_filter = 12;

// Something that a path pattern, a simple or an advanced one, matches.
std::string instance_of(std::string pattern) {
  RE2::GlobalReplace(&pattern, R"(\[\^[^\]]*\][*+]?|\.[*+])", "1");
  RE2::GlobalReplace(&pattern, R"(\[(.)[^\]]*\](?:[*+]|\{[0-9,]*\})?)", R"(\1)");
  RE2::GlobalReplace(&pattern, R"(\\(.)|[*+])", R"(\1)");
  return pattern;
}

std::vector<std::string> paths_of(const IntentFilter& filter) {
  std::vector<std::string> paths;
  for (const IntentData& data : filter.data) {
    if (!data.path.empty()) paths.push_back(data.path);
    if (!data.path_prefix.empty())
      paths.push_back(data.path_prefix + (data.path_prefix.ends_with('/') ? "1" : "/1"));
    if (!data.path_suffix.empty()) paths.push_back("/1" + data.path_suffix);
    for (const std::string& pattern : {data.path_pattern, data.path_advanced_pattern}) {
      if (!pattern.empty()) paths.push_back(instance_of(pattern));
    }
  }
  return paths.empty() ? std::vector<std::string>{"/1"} : paths;
}

// Android takes any combination of them, so it is enough for each part to occur once.
std::vector<std::string> links_of(const IntentFilter& filter) {
  std::vector<std::string> schemes;
  std::vector<std::string> hosts;
  std::vector<std::string> links;
  for (const IntentData& data : filter.data) {
    if (!data.scheme.empty() && data.scheme != "file" && data.scheme != "content")
      schemes.push_back(data.scheme);
    if (!data.host.empty())
      hosts.push_back((data.host.starts_with('*') ? "www" + data.host.substr(1) : data.host) +
                      (data.port.empty() ? "" : ":" + data.port));
  }
  if (schemes.empty()) return {};
  for (const IntentData& data : filter.data) {
    const std::string rest = data.ssp + data.ssp_prefix + instance_of(data.ssp_pattern);
    if (!rest.empty()) links.push_back(schemes.front() + ":" + rest);
  }
  if (!links.empty()) return links;
  if (hosts.empty()) hosts.emplace_back("example.com");
  const std::vector<std::string> paths = paths_of(filter);
  const std::size_t count =
      std::min(std::max({schemes.size(), hosts.size(), paths.size()}), max_links_per_filter);
  for (std::size_t index = 0; index < count; ++index) {
    links.push_back(LinkParts{.scheme = schemes[index % schemes.size()],
                              .host = hosts[index % hosts.size()],
                              .path = paths[index % paths.size()]}
                        .joined());
  }
  return links;
}

bool matches_pattern(const std::string& text, const std::string& pattern) {
  return !pattern.empty() && RE2::FullMatch(text, RE2(pattern, RE2::Quiet));
}

// A filter that has no value for a part takes any.
template <typename Names, typename Matches>
bool allows(const IntentFilter& filter, Names names_part, Matches matches) {
  return std::ranges::none_of(filter.data, names_part) ||
         std::ranges::any_of(filter.data, [&](const IntentData& data) {
           return names_part(data) && matches(data);
         });
}

bool takes_link(const IntentFilter& filter, const std::string& text) {
  const LinkParts link = LinkParts::of(text);
  const auto has_host = [](const IntentData& data) { return !data.host.empty(); };
  const auto takes_host = [&](const IntentData& data) {
    return data.host.starts_with('*') ? link.host.ends_with(data.host.substr(1))
                                      : link.host == data.host;
  };
  const auto has_path = [](const IntentData& data) {
    return !(data.path + data.path_prefix + data.path_suffix + data.path_pattern +
             data.path_advanced_pattern)
                .empty();
  };
  const auto takes_path = [&](const IntentData& data) {
    return (!data.path.empty() && link.path == data.path) ||
           (!data.path_prefix.empty() && link.path.starts_with(data.path_prefix)) ||
           (!data.path_suffix.empty() && link.path.ends_with(data.path_suffix)) ||
           matches_pattern(link.path, data.path_pattern) ||
           matches_pattern(link.path, data.path_advanced_pattern);
  };
  // A made-up file does not exist, whereas a real sender's would.
  const bool is_file = link.scheme.empty() || link.scheme == "file" || link.scheme == "content";
  return !is_file && std::ranges::count(filter.data, link.scheme, &IntentData::scheme) > 0 &&
         allows(filter, has_host, takes_host) && allows(filter, has_path, takes_path);
}

bool takes_type(const IntentFilter& filter, const std::string& type) {
  const std::string family = type.substr(0, type.find('/')) + "/*";
  const auto has_type = [](const IntentData& data) { return !data.mime_type.empty(); };
  if (type.empty()) return std::ranges::none_of(filter.data, has_type);
  return std::ranges::any_of(filter.data, [&](const IntentData& data) {
    return data.mime_type == type || data.mime_type == family || data.mime_type == "*/*";
  });
}

// Shrinkers rename the files and drop the attributes' names, but leave those of the elements.
void collect_links(const XmlElement& element, std::vector<std::string>& links) {
  for (const XmlAttribute& attribute : element.attributes) {
    std::string link = attribute.value.text;
    if (element.name != "deepLink" ||
        !RE2::PartialMatch(link, R"(^[\w+-]+://|^[\w-]+(\.[\w-]+)+/)"))
      continue;
    RE2::GlobalReplace(&link, R"(\{[^}]*\}|\.\*)", "1");
    links.push_back(link.find("://") == std::string::npos ? "https://" + link : link);
  }
}

std::vector<std::string> navigation_links(const Apk& apk) {
  using namespace std::string_view_literals;
  const auto has_links = [](std::string_view bytes) {
    return bytes.find("deepLink") != std::string_view::npos ||
           bytes.find("d\0e\0e\0p\0L\0i\0n\0k"sv) != std::string_view::npos;
  };
  std::vector<std::string> links;
  for_each_element(apk, has_links,
                   [&](const XmlElement& element) { collect_links(element, links); });
  return links;
}

}  // namespace

LinkParts LinkParts::of(const std::string& link) {
  LinkParts parts;
  std::string port;
  RE2::PartialMatch(
      link, R"(^(?:([^:/?#]+):)?(?://([^/:?#]*)(?::(\d{1,5}))?)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?)",
      &parts.scheme, &parts.host, &port, &parts.path, &parts.query, &parts.fragment);
  if (!port.empty()) parts.port = std::stoi(port);
  return parts;
}

std::string LinkParts::joined() const {
  const auto marked = [](std::string_view mark, const std::string& part) {
    return part.empty() ? "" : std::string(mark) + part;
  };
  const bool needs_slash = !host.empty() && !path.empty() && !path.starts_with('/');
  return fmt::format("{}{}{}{}{}{}{}{}", scheme, scheme.empty() ? "" : ":", marked("//", host),
                     port < 0 ? "" : fmt::format(":{}", port), needs_slash ? "/" : "", path,
                     marked("?", query), marked("#", fragment));
}

std::vector<Intent> invited_by(const IntentFilter& filter) {
  std::vector<std::string> links = links_of(filter);
  if (filter.data.empty()) links.emplace_back();
  std::vector<Intent> intents;
  for (const std::string& action : filter.actions) {
    if (action == "android.intent.action.MAIN") continue;
    for (const std::string& link : links) intents.push_back({.action = action, .data = link});
  }
  return intents;
}

bool takes(const IntentFilter& filter, const Intent& intent) {
  return std::ranges::count(filter.actions, intent.action) > 0 && takes_type(filter, intent.type) &&
         (intent.data.empty() || takes_link(filter, intent.data));
}

void add_navigation_links(const Apk& apk, IntentMap& map) {
  for (const std::string& link : navigation_links(apk)) {
    const auto is_alike = [&](const IntentCandidate& candidate) {
      return LinkParts::of(candidate.intent.data).host == LinkParts::of(link).host;
    };
    for (EntryPoint& entry_point : map.entry_points) {
      if (std::ranges::any_of(entry_point.candidates, is_alike))
        add_candidate(entry_point,
                      {{.action = view_action, .data = link}, IntentCandidate::Source::link, true});
    }
  }
}

}  // namespace capuchin::analysis
