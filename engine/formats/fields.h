#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// A stored type has one list of its fields, which drives the writers and readers of JSON and of the
// saved run. The list is a member `void fields(auto& list)`, or else a function:
//
//   void fields(auto& list, Finding& finding) {
//     list(3, "triaged", finding.triaged);                     // in both
//     list(9, finding.screens, field::hash);                   // only in the saved run
//     list("severity", [&] { return severity_of(finding); });  // written to JSON, and never read
//   }
//
// Users keep these files. A field may be added, but no number or name may change its meaning or be
// used again. JSON has the order of the list. Writers pass constant objects too, so a list changes
// its object only if `list.reads`.
namespace capuchin {

// How a field is stored and checked. The traits of a container hold for its elements.
struct FieldTraits {
  bool is_required = false;
  bool is_sparse = false;
  bool is_hash = false;
  std::optional<std::pair<double, double>> range;
  std::optional<std::uint64_t> last_enumerator;
  const char* counted = nullptr;

  constexpr FieldTraits operator|(const FieldTraits& other) const {
    return {is_required || other.is_required,
            is_sparse || other.is_sparse,
            is_hash || other.is_hash,
            range ? range : other.range,
            last_enumerator ? last_enumerator : other.last_enumerator,
            counted != nullptr ? counted : other.counted};
  }
};

namespace field {
// JSON must have it. Otherwise the reader leaves a member that JSON lacks as it is.
constexpr FieldTraits required{.is_required = true};
constexpr FieldTraits required_if(bool condition) { return {.is_required = condition}; }
// JSON leaves it out when it is empty, false or zero.
constexpr FieldTraits sparse{.is_sparse = true};
// A Fingerprint: 16 hex digits in JSON, and a fixed64 in the saved run.
constexpr FieldTraits hash{.is_hash = true};
// Readers refuse any other number.
constexpr FieldTraits within(double least, double most) { return {.range = {{least, most}}}; }
// The saved run holds the enumeration's number. Without this, it holds its name_of().
constexpr FieldTraits up_to(auto last) { return {.last_enumerator = static_cast<unsigned>(last)}; }
// In JSON the map is a list of {key_name: ..., "count": ...}, and not an object.
constexpr FieldTraits counts_of(const char* key_name) { return {.counted = key_name}; }

template <typename T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <typename T>
concept Pair = std::same_as<T, std::pair<typename T::first_type, typename T::second_type>>;
template <typename T>
concept Collection = !std::same_as<T, std::string> && !std::same_as<T, std::vector<bool>> &&
                     requires(T all) { all.erase(all.begin(), all.end()); };
template <typename T>
concept Map = requires { typename T::mapped_type; };

// An element for a reader to fill in. A map's own has a constant key.
template <Collection T>
auto new_item() {
  if constexpr (Map<T>) {
    return std::pair<typename T::key_type, typename T::mapped_type>();
  } else {
    return typename T::value_type();
  }
}
}  // namespace field

// For a list's own checks of a saved run. Throws BadInput: "its coverage is damaged".
void require_sound(bool holds, std::string_view part);

// What a list can call. A Visitor has `reads`, `is_json`, and `visit` for a name or a number.
template <typename Visitor>
class FieldList {
 public:
  void operator()(int number, auto&& member, const FieldTraits& traits = {}) {
    if constexpr (!Visitor::is_json) self().visit(number, member, traits);
  }
  void operator()(const char* name, auto&& member, const FieldTraits& traits = {}) {
    if constexpr (Visitor::is_json) self().visit(name, member, traits);
  }
  void operator()(int number, const char* name, auto&& member, const FieldTraits& traits = {}) {
    (*this)(number, member, traits);
    (*this)(name, member, traits);
  }

  // Takes in the fields of `part` as this list's own. A part may be a function of a list.
  template <typename Part>
  void include(const Part& part) {
    auto& object = const_cast<Part&>(part);
    if constexpr (requires { object.fields(self()); }) {
      object.fields(self());
    } else if constexpr (std::invocable<Part, Visitor&>) {
      object(self());
    } else {
      fields(self(), object);
    }
  }

  // An object in JSON, whose numbers in the saved run are this list's own.
  void group(const char* name, auto&& part) {
    (*this)(name, part, field::required);
    if constexpr (!Visitor::is_json) include(part);
  }

 private:
  friend Visitor;
  FieldList() = default;
  Visitor& self() { return static_cast<Visitor&>(*this); }
};

}  // namespace capuchin
