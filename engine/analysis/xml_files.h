#pragma once

#include <functional>
#include <set>
#include <string>

#include "package/apk.h"
#include "package/resources/binary_xml.h"

namespace capuchin::analysis {

// Shows each element of the base APK's compiled XML resources for whose bytes `is_wanted` holds.
void for_each_element(const Apk& apk, const std::function<bool(std::string_view)>& is_wanted,
                      const std::function<void(const XmlElement&)>& visit);

// The methods that layouts and menus name in android:onClick.
std::set<std::string, std::less<>> layout_handlers(const Apk& apk);

}  // namespace capuchin::analysis
