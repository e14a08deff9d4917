#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "app/translated_app.h"
#include "base/file.h"
#include "serve/phone_log.h"
#include "serve/storage.h"

namespace capuchin::serve {

// The embedded Android as a phone that holds one app, and perhaps the agent. Its time passes only
// while it does something. Thread-safe. What needs the app throws Error if there is none.
class VirtualPhone {
 public:
  static constexpr auto launcher = "com.android.launcher3/.Launcher";

  VirtualPhone(Host host, DeviceSettings settings, std::function<bool()> abandon);

  const DeviceSettings& hardware() const { return hardware_; }
  Storage& storage() { return storage_; }

  // Takes the place of the app. Throws BadInput or Error as TranslatedApp does.
  void install(Apk apk);
  // The same from the bytes of a base and its splits, which may also be the agent.
  void install(const std::vector<std::string>& parts, bool may_downgrade);
  bool uninstall(const std::string& package);
  std::vector<std::string> packages() const;
  Manifest manifest() const;

  void clear_data();
  void force_stop();
  void kill_in_background();
  void decide(const Provisions& permissions);
  void open_app();
  void launch(const Entry& entry);
  void send(const Event& event);
  // Empty while the app has no process.
  std::optional<int> pid() const;

  // Touches and keys go in as on a phone, by the device server's code. Returns the raw screen.
  Screen use(const Event& event);
  void insert_text(const std::string& text);
  std::string screenshot();

  // A guest's answer to the engine's request. Empty if its process has ended.
  std::string relay(wire::Guest guest, const std::string& request);

  // Only the guests listen on sockets.
  void listen(const std::string& socket, wire::Guest guest);
  std::optional<wire::Guest> guest_at(const std::string& socket) const;
  void stop_listening(const std::string& socket);

  // By "table/name". Those for the rotation, the font and the theme take effect.
  std::optional<std::string> setting(const std::string& key) const;
  void change_setting(const std::string& key, const std::optional<std::string>& value);

  std::vector<LogLine> log_since(std::size_t number);
  void clear_log();

 private:
  struct App {
    App(Apk given, const Host& host) : apk(std::move(given)), translated(apk, host) {}

    std::unique_ptr<TemporaryFolder> files;
    Apk apk;
    TranslatedApp translated;
    std::unique_ptr<Emulator> device;
  };

  using Lock = std::scoped_lock<std::recursive_mutex>;

  App& app() const;
  wire::Answer ask(const std::string& request);
  void note_start();
  void read_log();
  void apply_settings();

  Host host_;
  DeviceSettings hardware_;
  std::function<bool()> abandon_;
  Storage storage_;
  TemporaryFolder scratch_;
  mutable std::recursive_mutex mutex_;
  std::unique_ptr<App> app_;
  bool is_ready_ = false;  // its worker has installed it
  bool has_agent_ = false;
  bool is_running_ = false;
  int pid_ = 4000;
  PhoneLog log_;
  std::map<std::string, std::string> settings_;
  std::map<std::string, wire::Guest> sockets_;
};

}  // namespace capuchin::serve
