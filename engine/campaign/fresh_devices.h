#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "device/device.h"

namespace capuchin {

// The devices in which one thread confirms findings: one that is booting for the next case, and the
// one that the last case had. Neither has explored. Any thread may call `prepare`.
class FreshDevices {
 public:
  enum class Need : std::uint8_t {
    unused,      // nothing has run in it, so no earlier install can have left anything behind
    unexplored,  // it may have confirmed other findings
  };

  explicit FreshDevices(std::function<std::unique_ptr<Device>()> make) : make_(std::move(make)) {}

  // Begins to boot one, unless one is at hand that will do.
  void prepare(Need need) {
    const std::scoped_lock lock(mutex_);
    if (!spare_ && (need == Need::unused || !last_)) spare_ = make_();
  }

  std::shared_ptr<Device> take(Need need) {
    const std::scoped_lock lock(mutex_);
    if (need == Need::unexplored && last_) return last_;
    last_.reset();
    last_ = spare_ ? std::move(spare_) : make_();
    return last_;
  }

 private:
  std::function<std::unique_ptr<Device>()> make_;
  std::mutex mutex_;
  std::unique_ptr<Device> spare_;
  std::shared_ptr<Device> last_;
};

}  // namespace capuchin
