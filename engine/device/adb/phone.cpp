#include "device/adb/phone.h"

#include <fmt/core.h>

#include <thread>

#include "base/text.h"
#include "device/adb/agent_apk.h"
#include "device/adb/drivers/dumps.h"

namespace capuchin {
namespace {

constexpr auto server_path = "/data/local/tmp/capuchin.dex";
constexpr auto screen_path = "/data/local/tmp/capuchin-screen.xml";
constexpr int least_api_for_agent = 28;
// A loose cable, or a restart of adbd, takes less.
constexpr int seconds_to_return = 10;

}  // namespace

bool is_installed(const Adb& adb, const std::string& package) {
  return adb.run({"pm", "path", package}).output.starts_with("package:");
}

Phone::Leavings::~Leavings() {
  try {
    if (!lines_.empty()) phone_.adb_.run_line(lines_ + "true");
  } catch (const Error&) {
    phone_.setup_.say(fmt::format("To take away what is left on {0}: adb -s {0} shell {1}",
                                  phone_.adb_.serial(), shell_word(lines_)));
  }
}

Phone::Phone(Adb adb, const PhoneSetup& setup) : adb_(std::move(adb)), setup_(setup) {
  try {
    read_properties();
    claim_files();
    install();
    settings_.dark = kept_.emplace(adb_, setup.say).is_dark();
    driver();
  } catch (const AdbRefusal& refusal) {
    throw Error(fmt::format("adb could not reach {}: {}", adb_.serial(), refusal.what()));
  } catch (const ChannelBroken& broken) {
    throw Error(
        fmt::format("the connection to {} {}. Check its cable", adb_.serial(), broken.what()));
  }
}

void Phone::read_properties() {
  const auto property = [this](const char* name) { return adb_.run({"getprop", name}).line(); };
  const std::optional<Point> size = size_in(adb_.run({"wm", "size"}).output);
  const std::optional<int> density = density_in(adb_.run({"wm", "density"}).output);
  const std::optional<double> api_level = number_in(property("ro.build.version.sdk"));
  if (!size || !density || !api_level || *api_level < 1 || *api_level > 1000)
    throw Error(fmt::format("{} does not tell its screen or its Android. Let it finish starting",
                            adb_.serial()));
  if (is_locked_in(adb_.run({"dumpsys", "activity", "activities"}).output))
    throw Error(fmt::format("{} is locked. Unlock it", adb_.serial()));
  settings_ = {static_cast<int>(*api_level), size->x, size->y, *density};
  for (const char* name : {"ro.product.locale", "persist.sys.locale"}) {
    if (const std::string locale = property(name); !locale.empty()) settings_.locale = locale;
  }
  if (!setup_.agent.empty() && settings_.api_level < least_api_for_agent)
    throw Error(fmt::format("the agent needs Android 9, and {} is older", adb_.serial()));
  const std::string home = adb_.run_line(
                                   "cmd package resolve-activity --brief -a "
                                   "android.intent.action.MAIN -c android.intent.category.HOME")
                               .line();
  launcher_ = home.substr(home.rfind('\n') + 1);
  launcher_.resize(std::min(launcher_.find('/'), launcher_.size()));
}

void Phone::claim_files() {
  for (const PlacedFile& file : setup_.files) {
    if (!file.target.starts_with("/sdcard/") && !file.target.starts_with("/storage/"))
      throw BadInput(
          fmt::format("a phone takes files only under /sdcard, and not {}", file.target));
    if (adb_.run({"ls", file.target}).status == 0)
      throw BadInput(fmt::format("{} has a file {} already, which is not ours to replace",
                                 adb_.serial(), file.target));
    leavings_.add({"rm", "-f", file.target});
  }
}

void Phone::install() {
  const bool was_there = is_installed(adb_, setup_.package);
  try {
    adb_.install(setup_.apks);
  } catch (const Error& refused) {
    // Only now, so that a build which cannot be installed at all does not cost the one before it.
    const std::string_view words = refused.what();
    if (words.find("UPDATE_INCOMPATIBLE") == std::string_view::npos &&
        words.find("DOWNGRADE") == std::string_view::npos)
      throw;
    adb_.run({"pm", "uninstall", setup_.package});
    adb_.install(setup_.apks);
  }
  leavings_.add({"pm", was_there ? "clear" : "uninstall", setup_.package});
  leavings_.add({"rm", "-f", server_path, screen_path});
  if (setup_.agent.empty()) return;
  adb_.run({"pm", "uninstall", agent_package});
  adb_.install({&setup_.agent, 1});
  leavings_.add({"pm", "uninstall", agent_package});
}

Driver& Phone::driver() {
  if (!driver_ && has_server_) {
    try {
      adb_.run({"rm", "-f", server_path});
      adb_.push(read_file(setup_.server), server_path);
      driver_ = make_server_driver(adb_, server_path, setup_.package, setup_.barred_activities);
    } catch (const Error& error) {
      if (!adb_.is_attached()) throw;
      has_server_ = false;
      const std::string_view words = error.what();
      const std::string limit = fmt::format(
          "the device server cannot run on {}, so uiautomator, input and logcat do its work ({})",
          adb_.serial(), words.substr(0, words.find('\n')));
      limits_.add(limit);
      setup_.say("Slower: " + limit);
    }
  }
  if (!driver_)
    driver_ =
        make_shell_driver(adb_, screen_path, setup_.package, {settings_.width, settings_.height});
  return *driver_;
}

void Phone::reset(const Provisions& provisions) {
  const ShellResult cleared = adb_.run({"pm", "clear", setup_.package});
  if (!cleared.output.starts_with("Success"))
    throw Error(
        fmt::format("{} does not clear the app's data. Switch on \"Disable permission monitoring\" "
                    "in its developer options, if it has that. It said: {}",
                    adb_.serial(), text_prefix(cleared.line(), 300)));
  kept_.value().reset();
  for (const std::string& name : provisions.granted)
    adb_.run({"pm", "grant", setup_.package, name});
  for (const std::string& name : provisions.denied)
    adb_.run({"pm", "set-permission-flags", setup_.package, name, "user-fixed"});
  for (const PlacedFile& file : setup_.files) adb_.push(read_file(file.source), file.target);
  // A crash of the last process is not the next one's.
  driver().perform(Event::wait(0));
}

void Phone::recover(const Error& failure) {
  driver_.reset();
  for (int waited = 0; !is_gone_ && !adb_.is_attached(); ++waited) {
    is_gone_ = waited == seconds_to_return;
    std::this_thread::sleep_for(std::chrono::seconds(1));
  }
  if (is_gone_)
    throw Error(fmt::format("{} is no longer attached. Check its cable", adb_.serial()));
  const std::string limit =
      fmt::format("lost connections to {}: {}", adb_.serial(), failure.what());
  limits_.add(limit);
  throw DeviceLost(limit);
}

}  // namespace capuchin
