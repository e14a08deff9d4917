#pragma once

#include "base/loopback.h"
#include "serve/command.h"

namespace capuchin::serve {

// Throws BadInput unless each is a command or a feature that a phone could be without.
void check_parts(const std::set<std::string>& names);

// Speaks adb's transport to whoever connects, until the service is over. It asks for no key.
void run_daemon(LoopbackListener& listener, const Service& service);

}  // namespace capuchin::serve
