#include "device/adb/install_advice.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace capuchin {
namespace {

struct Advice {
  std::string_view codes;
  std::string_view text;
};

constexpr std::array advices{
    Advice{"UPDATE_INCOMPATIBLE VERSION_DOWNGRADE ALREADY_EXISTS PERMISSION_MODEL_DOWNGRADE "
           "UID_CHANGED",
           "Another build of it is there, perhaps for another user or as a system app. Uninstall "
           "that"},
    Advice{"INSUFFICIENT_STORAGE MEDIA_UNAVAILABLE CONTAINER_ERROR INVALID_INSTALL_LOCATION",
           "Make room in the storage of the phone"},
    Advice{"NO_MATCHING_ABIS CPU_ABI_INCOMPATIBLE",
           "Its native code is for other processors. Give a build, or the splits, for this phone"},
    Advice{"OLDER_SDK NEWER_SDK", "It needs another version of Android. Use a phone that has it"},
    Advice{"DEPRECATED_SDK_VERSION",
           "It targets an Android that this phone refuses as too old. Raise its targetSdk, or use "
           "an older phone"},
    Advice{"MISSING_SPLIT", "Give its splits too, with --split"},
    Advice{"NO_CERTIFICATES INCONSISTENT_CERTIFICATES CERTIFICATE_ENCODING BAD_SIGNATURE",
           "It is not signed, or not all its parts alike. Sign it with apksigner, or add --resign"},
    Advice{"USER_RESTRICTED ABORTED",
           "The phone wants your word. Unlock it, switch on \"Install via USB\" in the developer "
           "options, and accept its question"},
    Advice{"VERIFICATION_FAILURE VERIFICATION_TIMEOUT",
           "The phone has refused it as unknown. Switch off \"Verify apps over USB\" in the "
           "developer options"},
    Advice{"MISSING_SHARED_LIBRARY MISSING_FEATURE",
           "It needs a library or a feature that this phone lacks. Use another, such as one with "
           "Google APIs"},
    Advice{
        "CONFLICTING_PROVIDER DUPLICATE_PERMISSION DUPLICATE_PACKAGE SHARED_USER_INCOMPATIBLE",
        "It clashes with another app on the phone, perhaps another flavour of it. Uninstall that"},
    Advice{"INSTALL_PARSE_FAILED INVALID_APK DEXOPT",
           "The phone cannot read it. Build it again, and check it with `apksigner verify` and "
           "`zipalign -c 4`"},
};

}  // namespace

std::string_view install_advice(std::string_view answer) {
  for (const Advice& advice : advices) {
    for (const auto code : std::views::split(advice.codes, ' ')) {
      if (answer.find(std::string_view(code.begin(), code.end())) != std::string_view::npos)
        return advice.text;
    }
  }
  return "Try `adb install` by hand, and look at `adb logcat`";
}

}  // namespace capuchin
