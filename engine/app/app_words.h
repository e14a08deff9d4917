#pragma once

#include <string>
#include <vector>

#include "model/code/app_code.h"
#include "package/apk.h"

namespace capuchin {

// The short strings in the app's own code that a person could type, in sorted order.
std::vector<std::string> app_words(const Apk& apk, const AppCode& code);

}  // namespace capuchin
