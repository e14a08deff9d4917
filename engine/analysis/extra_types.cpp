#include "analysis/extra_types.h"

#include <algorithm>
#include <array>

#include "analysis/workbench.h"
#include "dex/descriptor.h"

namespace capuchin::analysis {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

constexpr std::string_view parcelable_type = "Landroid/os/Parcelable;";

constexpr auto names = std::to_array<Pair>({{"Z", "boolean"},
                                            {"B", "byte"},
                                            {"C", "char"},
                                            {"S", "short"},
                                            {"I", "int"},
                                            {"J", "long"},
                                            {"F", "float"},
                                            {"D", "double"},
                                            {"Ljava/lang/Integer;", "int"},
                                            {"Ljava/lang/Long;", "long"},
                                            {"Ljava/lang/Boolean;", "boolean"},
                                            {symbolic::string_type, "String"},
                                            {dex::object_type, "String"},
                                            {"Ljava/lang/CharSequence;", "CharSequence"},
                                            {uri_type, "Uri"},
                                            {bundle_type, "Bundle"},
                                            {parcelable_type, "Parcelable"}});

constexpr auto lists = std::to_array<Pair>({{"StringArrayList", "<Ljava/lang/String;"},
                                            {"IntegerArrayList", "<I"},
                                            {"CharSequenceArrayList", "<Ljava/lang/CharSequence;"},
                                            {"ParcelableArrayList", "<Landroid/os/Parcelable;"},
                                            {"ParcelableArray", "[Landroid/os/Parcelable;"},
                                            {"Parcelable", parcelable_type}});

}  // namespace

std::string_view type_for(std::string_view method, std::string_view plain) {
  const auto* found = std::ranges::find_if(
      lists, [&](const Pair& each) { return method.find(each.first) != std::string_view::npos; });
  return found == lists.end() ? plain : found->second;
}

Extra sample_extra(std::string key, std::string_view type, std::string_view narrowed_to) {
  if (type.starts_with('[') || type.starts_with('<')) {
    Extra item = sample_extra("", type.substr(1));
    return {std::move(key),
            type.starts_with('[') ? item.type + "[]" : "ArrayList<" + item.type + ">",
            "",
            {item}};
  }
  const bool is_well_known = std::ranges::count(names, narrowed_to, &Pair::first) > 0;
  const auto* found = std::ranges::find(names, is_well_known ? narrowed_to : type, &Pair::first);
  Extra extra{std::move(key), std::string(found == names.end() ? "Serializable" : found->second),
              "1"};
  if (extra.type == "boolean") extra.value = "true";
  if (extra.type == "char") extra.value = "97";
  if (extra.type == "Uri") extra.value = sample_uri;
  if (extra.type == "Bundle") extra.value.clear();
  if (extra.type.ends_with("able"))
    extra.value = narrowed_to.empty() || is_well_known ? "" : dex::java_name(narrowed_to);
  return extra;
}

void set_value(Extra& extra, const symbolic::Constant& value) {
  const auto* number = std::get_if<std::int32_t>(&value);
  extra.value = symbolic::text_of(value);
  if (number == nullptr) return;
  if (extra.type == "boolean") extra.value = *number == 0 ? "false" : "true";
  if (extra.type == "byte") extra.value = std::to_string(static_cast<std::int8_t>(*number));
  if (extra.type == "short") extra.value = std::to_string(static_cast<std::int16_t>(*number));
}

}  // namespace capuchin::analysis
