#pragma once

#include "internet/message.h"

namespace capuchin {

// Sends the request to its real server. Redirects are left to the caller, so no other host is
// reached. Throws Error.
Reply fetch(const HttpRequest& request);

}  // namespace capuchin
