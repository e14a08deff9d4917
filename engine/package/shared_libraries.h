#pragma once

#include "package/apk.h"

namespace capuchin {

// Whether Android puts its copy of Apache's HTTP client before the app's classes.
bool gets_apache_http(const Apk& apk);

}  // namespace capuchin
