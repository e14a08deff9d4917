#include "device/adb/kept_settings.h"

#include <fmt/core.h>
#include <re2/re2.h>

namespace capuchin {
namespace {

constexpr auto note_path = "/data/local/tmp/capuchin-settings";

std::string line_to_restore(const Adb& adb, const std::string& name) {
  const std::string value = adb.run({"settings", "get", "system", name}).line();
  if (value == "null") return fmt::format("settings delete system {}; ", name);
  if (!RE2::FullMatch(value, R"([\d.]+)"))
    throw Error(fmt::format("{} does not tell its {}: {}", adb.serial(), name, value));
  return fmt::format("settings put system {} {}; ", name, value);
}

}  // namespace

KeptSettings::KeptSettings(const Adb& adb, Say say) : adb_(adb), say_(std::move(say)) {
  const std::optional<std::string> left = adb.pull(note_path);
  if (left &&
      RE2::FullMatch(*left, R"(((settings (put|delete) system|cmd uimode night) [\w. ]+; )+)")) {
    say_(fmt::format("Putting back the settings that an earlier run left changed on {}",
                     adb.serial()));
    adb.run_line(*left);
  }
  rotation_ =
      line_to_restore(adb, "user_rotation") + line_to_restore(adb, "accelerometer_rotation");
  // Android goes on with the last font size if the setting is merely deleted.
  looks_ = line_to_restore(adb, "font_scale");
  if (looks_.starts_with("settings delete"))
    looks_.insert(0, "settings put system font_scale 1.0; ");
  if (std::string mode;
      RE2::FullMatch(adb.run({"cmd", "uimode", "night"}).line(), R"(Night mode: (\w+))", &mode)) {
    looks_ += fmt::format("cmd uimode night {}; ", mode);
    is_dark_ = mode == "yes";
  }
  adb.run({"rm", "-f", note_path});
  adb.push(rotation_ + looks_, note_path);
}

KeptSettings::~KeptSettings() {
  try {
    adb_.run_line(fmt::format("{}{}rm -f {}", rotation_, looks_, note_path));
  } catch (const Error&) {
    say_(
        fmt::format("The settings of {0} could not be put back. The next run on it does that, and "
                    "so does: adb -s {0} shell '{1}{2}'",
                    adb_.serial(), rotation_, looks_));
  }
}

void KeptSettings::reset() const {
  adb_.run_line(
      looks_ + "settings put system accelerometer_rotation 0; settings put system user_rotation 0");
}

}  // namespace capuchin
