#pragma once

#include <functional>
#include <string>

#include "device/adb/client/adb.h"

namespace capuchin {

using Say = std::function<void(const std::string&)>;

// The owner's rotation, font size and theme, which are put back when this ends. They are written
// down on the phone too, so that the next run puts them back if this one cannot.
class KeptSettings {
 public:
  // `adb` must outlive it.
  KeptSettings(const Adb& adb, Say say);
  KeptSettings(const KeptSettings&) = delete;
  KeptSettings& operator=(const KeptSettings&) = delete;
  ~KeptSettings();

  bool is_dark() const { return is_dark_; }

  // The owner's, but held upright.
  void reset() const;

 private:
  const Adb& adb_;
  Say say_;
  std::string rotation_;  // these are lines for the shell
  std::string looks_;
  bool is_dark_ = false;
};

}  // namespace capuchin
