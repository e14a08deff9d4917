#include "serve/virtual_phone.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "device/adb/agent_apk.h"
#include "package/app_files.h"

namespace capuchin::serve {

VirtualPhone::VirtualPhone(Host host, DeviceSettings settings, std::function<bool()> abandon)
    : host_(std::move(host)),
      hardware_(std::move(settings)),
      abandon_(std::move(abandon)),
      settings_{{"system/accelerometer_rotation", "1"},
                {"system/user_rotation", "0"},
                {"secure/ui_night_mode", hardware_.dark ? "2" : "1"}} {}

void VirtualPhone::install(Apk apk) {
  auto fresh = std::make_unique<App>(std::move(apk), host_);
  fresh->device =
      fresh->translated.make_emulator(hardware_, scratch_.path() / "worker.log", abandon_);
  const Lock lock(mutex_);
  app_ = std::move(fresh);
  is_ready_ = is_running_ = false;
  sockets_.clear();
}

void VirtualPhone::install(const std::vector<std::string>& parts, bool may_downgrade) {
  auto files = std::make_unique<TemporaryFolder>();
  for (std::size_t index = 0; index < parts.size(); ++index)
    write_file(files->path() / fmt::format("part{}.apk", index), parts[index]);
  Apk apk =
      read_app({parts.size() == 1 ? files->path() / "part0.apk" : files->path()}, host_.cache);
  const Lock lock(mutex_);
  if (apk.manifest.package == agent_package) {
    has_agent_ = true;
    return;
  }
  if (app_ && app_->apk.manifest.package == apk.manifest.package && !may_downgrade &&
      apk.manifest.version_code < app_->apk.manifest.version_code)
    throw Error("INSTALL_FAILED_VERSION_DOWNGRADE");
  install(std::move(apk));
  app_->files = std::move(files);
}

bool VirtualPhone::uninstall(const std::string& package) {
  const Lock lock(mutex_);
  if (package == agent_package) return std::exchange(has_agent_, false);
  if (!app_ || app_->apk.manifest.package != package) return false;
  app_.reset();
  is_ready_ = is_running_ = false;
  sockets_.clear();
  return true;
}

std::vector<std::string> VirtualPhone::packages() const {
  const Lock lock(mutex_);
  std::vector<std::string> all;
  if (app_) all.push_back(app_->apk.manifest.package);
  if (has_agent_) all.emplace_back(agent_package);
  return all;
}

Manifest VirtualPhone::manifest() const {
  const Lock lock(mutex_);
  return app().apk.manifest;
}

void VirtualPhone::clear_data() {
  const Lock lock(mutex_);
  read_log();
  log_.restart();
  is_ready_ = is_running_ = false;
  app().device->install({.device = hardware_, .seed = 1});
  is_ready_ = true;
  apply_settings();
}

void VirtualPhone::force_stop() {
  const Lock lock(mutex_);
  ask(wire::force_stop_request());
  is_running_ = false;
}

void VirtualPhone::kill_in_background() {
  const Lock lock(mutex_);
  if (ask(wire::event_request(Event::wait(0), {})).observation.screen.owner != ScreenOwner::home)
    return;
  ask(wire::event_request(Event::kill(), {}));
  is_running_ = false;
}

void VirtualPhone::decide(const Provisions& permissions) {
  ask(wire::permissions_request(permissions));
}

void VirtualPhone::open_app() {
  const Lock lock(mutex_);
  launch(app().translated.under_test().entries.front());
}

void VirtualPhone::launch(const Entry& entry) {
  const Lock lock(mutex_);
  note_start();
  ask(wire::event_request(Event::launch(), entry));
}

void VirtualPhone::send(const Event& event) {
  const Lock lock(mutex_);
  if (event.kind == EventKind::intent) note_start();
  ask(wire::event_request(event, {}));
}

std::optional<int> VirtualPhone::pid() const {
  const Lock lock(mutex_);
  return is_running_ ? std::optional(pid_) : std::nullopt;
}

Screen VirtualPhone::use(const Event& event) {
  const Lock lock(mutex_);
  if (!app_) return {.activity = launcher, .width = hardware_.width, .height = hardware_.height};
  const std::optional<wire::Answer> answer =
      wire::read_answer(relay(wire::Guest::server, wire::event_request(event, {})));
  if (!answer || !answer->failure.empty())
    throw Error("the screen cannot be used: " + (answer ? answer->failure : "no answer"));
  return answer->observation.screen;
}

void VirtualPhone::insert_text(const std::string& text) { ask(wire::insertion_request(text)); }

std::string VirtualPhone::screenshot() { return ask(wire::capture_request({})).picture.png; }

std::string VirtualPhone::relay(wire::Guest guest, const std::string& request) {
  return ask(wire::relay_request(guest, request)).relayed;
}

void VirtualPhone::listen(const std::string& socket, wire::Guest guest) {
  const Lock lock(mutex_);
  if (!sockets_.try_emplace(socket, guest).second)
    throw Error("java.io.IOException: Address already in use");
}

std::optional<wire::Guest> VirtualPhone::guest_at(const std::string& socket) const {
  const Lock lock(mutex_);
  const auto found = sockets_.find(socket);
  return found == sockets_.end() ? std::nullopt : std::optional(found->second);
}

void VirtualPhone::stop_listening(const std::string& socket) {
  const Lock lock(mutex_);
  sockets_.erase(socket);
}

std::optional<std::string> VirtualPhone::setting(const std::string& key) const {
  const Lock lock(mutex_);
  const auto found = settings_.find(key);
  return found == settings_.end() ? std::nullopt : std::optional(found->second);
}

void VirtualPhone::change_setting(const std::string& key, const std::optional<std::string>& value) {
  const Lock lock(mutex_);
  settings_.erase(key);
  if (value) settings_[key] = *value;
  if (is_ready_) apply_settings();
}

std::vector<LogLine> VirtualPhone::log_since(std::size_t number) {
  const Lock lock(mutex_);
  read_log();
  return log_.since(number);
}

void VirtualPhone::clear_log() {
  const Lock lock(mutex_);
  read_log();
  log_.clear();
}

VirtualPhone::App& VirtualPhone::app() const {
  if (!app_) throw Error("no app is installed");
  return *app_;
}

wire::Answer VirtualPhone::ask(const std::string& request) {
  const Lock lock(mutex_);
  if (!is_ready_) {
    const bool was_running = is_running_;
    clear_data();
    is_running_ = was_running;
  }
  try {
    wire::Answer answer = app().device->ask(request);
    const Observation& seen = answer.observation;
    if (seen.crash ||
        std::ranges::count(seen.violations, FindingKind::exit, &Violation::kind) > 0) {
      read_log();
      const std::string& package = app().apk.manifest.package;
      seen.crash ? log_.add_crash(*seen.crash, package, pid_) : log_.add_exit(package, pid_);
      is_running_ = false;
    }
    return answer;
  } catch (const DeviceLost&) {
    is_ready_ = is_running_ = false;
    throw;
  }
}

void VirtualPhone::note_start() {
  if (is_running_) return;
  read_log();
  ++pid_;
  is_running_ = true;
}

void VirtualPhone::read_log() {
  if (is_ready_) log_.add_printed(app().device->log(), pid_);
}

// Nobody turns this phone, so it is upright unless its rotation is locked otherwise.
void VirtualPhone::apply_settings() {
  constexpr double least_font = 0.5;
  constexpr double most_font = 2;
  const std::string rotation = setting("system/accelerometer_rotation") == "0"
                                   ? setting("system/user_rotation").value_or("0")
                                   : "0";
  const double font = number_in(setting("system/font_scale").value_or("")).value_or(1);
  send(Event::configure({.landscape = rotation == "1" || rotation == "3",
                         .dark = setting("secure/ui_night_mode") == "2",
                         .font_percent = font >= least_font && font <= most_font
                                             ? static_cast<int>(std::lround(font * 100))
                                             : 100}));
}

}  // namespace capuchin::serve
