#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <chrono>

#include "base/text.h"
#include "config/answers/answers.h"
#include "config/app_names.h"
#include "config/phone.h"
#include "config/reading.h"

namespace capuchin {
namespace {

namespace fs = std::filesystem;

void read_app(const Item& app, const Reading& reading) {
  app.allow({"packages", "launcher"});
  for (const Item& package : app.items_at("packages"))
    reading.config.app.packages.push_back(package.filled_text());
  const Item* launcher = app.find("launcher");
  if (launcher == nullptr) return;
  const ScreenPattern wanted{.activity = Pattern::exact(launcher->filled_text())};
  for (const Component& component : reading.context.manifest.components) {
    if (!component.is_screen() || !component.enabled || !wanted.names_activity(component.name))
      continue;
    reading.config.app.launcher = component.name;
    return;
  }
  activity_named(launcher->text(), reading.context.manifest, launcher->place);
  launcher->fail("the launcher must be one activity, and one that is enabled");
}

void read_phone(const Item& table, const Reading& reading) {
  table.allow({"api", "locale", "size", "dark", "grant", "deny"});
  Config& config = reading.config;
  DeviceSettings phone = config.phone.value_or(undescribed_phone());
  if (const Item* api = table.find("api");
      api != nullptr && !set_api_level("api" + api->text(), phone))
    api->fail(
        fmt::format("the API level must be from {} to {}", oldest_api_level, newest_api_level));
  if (const Item* locale = table.find("locale");
      locale != nullptr && !set_locale(locale->text(), phone))
    locale->fail("a locale looks like \"de-DE\"");
  if (const Item* size = table.find("size"); size != nullptr && !set_size(size->text(), phone))
    size->fail("a size looks like \"600x960\", in dp from 240 to 2048");
  phone.dark = table.flag_at("dark", phone.dark);
  if (config.phone || phone != undescribed_phone()) config.phone = phone;
  for (auto [key, names] :
       {std::pair{"grant", &config.granted}, std::pair{"deny", &config.denied}}) {
    for (const Item& name : table.items_at(key))
      std::ranges::copy(permissions_named(name.text(), reading.context.manifest, name.place),
                        std::back_inserter(*names));
  }
}

std::string path_on_phone(const Item& item, const std::string& package) {
  constexpr std::string_view shared = "/storage/emulated/0/";
  const std::string own = "/data/data/" + package + "/";
  std::string path = (fs::path(own) / item.filled_text()).lexically_normal().string();
  if (path.starts_with("/sdcard/")) path.replace(0, path.find('/', 1) + 1, shared);
  if (!(path.starts_with(shared) || path.starts_with(own)) || path.find('\0') != std::string::npos)
    item.fail(
        "a file goes under /sdcard/, or into the app's own folder, as \"databases/notes.db\" does");
  return path;
}

void read_placed_file(const Item& table, const Reading& reading) {
  table.allow({"from", "to"});
  const fs::path source = reading.of(table.at("from")).path;
  std::string target = path_on_phone(table.at("to"), reading.context.manifest.package);
  if (target.ends_with('/')) target += source.filename().string();
  reading.config.files.push_back({source, target});
}

void read_suppression(const Item& table, const Reading& reading) {
  table.allow({"id", "reason", "until"});
  const Item& id = table.at("id");
  if (!RE2::FullMatch(id.text(), "[0-9a-f]{8}"))
    id.fail("a finding's id is 8 hex digits, in quotes");
  const Item& until = table.at("until");
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  if (!RE2::FullMatch(until.text(), R"((\d{4})-(\d\d)-(\d\d))", &year, &month, &day) ||
      !(std::chrono::year(year) / std::chrono::month(month) / std::chrono::day(day)).ok()) {
    until.fail("\"until\" must be a date such as 2030-12-31");
  }
  std::vector<Suppression>& all = reading.config.suppressions;
  if (std::ranges::count(all, id.text(), &Suppression::id) > 0)
    id.fail("this finding is suppressed twice");
  all.push_back({id.text(), table.at("reason").filled_text(), until.text(),
                 until.text() < reading.context.today});
}

}  // namespace

void read_toml(const Reading& reading) {
  const Item root = parse_toml(reading.path, reading.allowance);
  root.allow({"include", "app", "phone", "file", "text", "when", "keep_out", "assert", "ignore",
              "require", "suppress", "answer", "wiremock", "openapi", "invent_answers"});
  // A file's own answers come before those of the files that it names.
  for (const Item& table : root.items_at("answer")) read_answer(table, reading);
  for (const Item& name : root.items_at("wiremock")) read_wiremock(name, reading);
  for (const Item& name : root.items_at("openapi")) read_openapi(name, reading);
  for (const Item& name : root.items_at("include")) read_any(reading.of(name));
  for (const Item& table : root.items_at("app")) read_app(table, reading);
  for (const Item& table : root.items_at("phone")) read_phone(table, reading);
  for (const Item& table : root.items_at("file")) read_placed_file(table, reading);
  for (const Item& table : root.items_at("suppress")) read_suppression(table, reading);
  reading.config.invents_answers = root.flag_at("invent_answers", reading.config.invents_answers);
  read_toml_rules(root, reading);
}

}  // namespace capuchin
