#pragma once

#include "app/prepared_app.h"

namespace capuchin {

// Throws Error if this app, or any, cannot run on the host's runtime at that level.
void require_runnable(const Apk& apk, const Host& host, int api_level);

// The host with the runtime folder of that level. The set-up has built the oldest, and another is
// fetched and built here at its first use, with progress on standard error. Throws Error if that
// fails, and before it as require_runnable does.
Host host_at_level(Host host, int api_level, const Apk& apk);

}  // namespace capuchin
