#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <nlohmann/json_fwd.hpp>
#include <variant>

#include "formats/fields.h"
#include "formats/names.h"
#include "model/screen.h"

// Lists of fields as JSON. An enumeration is its name_of(), and an empty optional is left out.
namespace capuchin {

// Fields that are given the same name fill the same object, or the same list of objects.
class JsonWriter : public FieldList<JsonWriter> {
 public:
  static constexpr bool reads = false;
  static constexpr bool is_json = true;

  enum class Layout : std::uint8_t { indented, one_line };

  // The object whose fields `fill` lists, and a line break. Bytes that are not UTF-8 are replaced.
  static std::string text(Layout layout, const std::function<void(JsonWriter&)>& fill);

  template <typename T>
  void visit(const char* name, const T& value, const FieldTraits& traits) {
    if constexpr (std::invocable<T>) {
      visit(name, value(), traits);
    } else if constexpr (field::Optional<T>) {
      if (value) member(name).put(*value, traits);
    } else {
      if (!traits.is_sparse || !is_blank(value)) member(name).put(value, traits);
    }
  }

  // These serve the reader.
  static bool has(const char* /*name*/) { return false; }
  static void require(bool /*holds*/, std::string_view /*expected*/, const char* /*name*/ = "") {}

 private:
  using Scalar = std::variant<bool, std::int64_t, std::uint64_t, double, std::string_view>;

  explicit JsonWriter(nlohmann::ordered_json& json) : json_(json) {}

  template <typename T>
  static bool is_blank(const T& value) {
    if constexpr (requires { value.empty(); }) {
      return value.empty();
    } else if constexpr (std::equality_comparable<T> && std::default_initializable<T>) {
      return value == T();
    } else {
      return false;
    }
  }

  template <typename T>
  void put(const T& value, const FieldTraits& traits) {
    if constexpr (std::is_enum_v<T>) {
      set(name_of(value));
    } else if constexpr (std::unsigned_integral<T> && !std::same_as<T, bool>) {
      traits.is_hash ? set_hash(value) : set(std::uint64_t{value});
    } else if constexpr (std::convertible_to<T, Scalar>) {
      set(value);
    } else if constexpr (std::same_as<T, Point>) {
      put(std::vector{value.x, value.y}, {});
    } else if constexpr (std::same_as<T, Rect>) {
      put(std::vector{value.left, value.top, value.right, value.bottom}, {});
    } else if constexpr (field::Pair<T>) {
      if (traits.counted == nullptr) {
        item(0).put(value.first, traits);
        item(1).put(value.second, traits);
      } else {
        visit(traits.counted, value.first, {});
        visit("count", value.second, {});
      }
    } else if constexpr (field::Collection<T>) {
      if constexpr (field::Map<T>) {
        if (traits.counted == nullptr) {
          start_object();
          for (const auto& [key, each] : value) member(key).put(each, traits);
          return;
        }
      }
      start_list();
      for (std::size_t index = 0; const auto& each : value) item(index++).put(each, traits);
    } else {
      start_object();
      include(value);
    }
  }

  JsonWriter member(const std::string& name);
  JsonWriter item(std::size_t index);
  void start_object();
  void start_list();
  void set(Scalar value);
  void set_hash(std::uint64_t hash);

  nlohmann::ordered_json& json_;
};

// A value in a file, which knows its place there for the sake of errors. All throw BadInput.
class JsonReader : public FieldList<JsonReader> {
 public:
  static constexpr bool reads = true;
  static constexpr bool is_json = true;

  // Gives `take` the root of the text.
  static void parse(std::string_view text, const std::function<void(JsonReader&)>& take);

  template <typename T>
  void visit(const char* name, T& value, const FieldTraits& traits) const {
    if constexpr (!std::invocable<T>) {
      if (traits.is_required || has(name)) member(name).get(value, traits);
    }
  }

  bool has(const char* name) const;
  // Says "steps[4].points must be 4 or more", of this value or of its member `name`.
  void require(bool holds, std::string_view expected, const char* name = "") const;

 private:
  JsonReader(const nlohmann::json& json, std::string path, int depth)
      : json_(json), path_(std::move(path)), depth_(depth) {}

  template <typename T>
  void get(T& value, const FieldTraits& traits) {
    if constexpr (std::is_enum_v<T>) {
      std::string name;
      get(name, {});
      const std::optional<T> known = value_named<T>(name);
      if (!known) require(false, "a known name, such as \"" + std::string(name_of(T())) + '"');
      value = known.value_or(T());
    } else if constexpr (std::integral<T>) {
      using Bounds = std::numeric_limits<T>;
      const auto [least, most] = traits.range.value_or(std::pair(Bounds::min(), Bounds::max()));
      value = static_cast<T>(whole_number(least, most));
    } else if constexpr (field::Optional<T>) {
      get(value.emplace(), traits);
    } else if constexpr (field::Map<T>) {
      if (traits.counted == nullptr) {
        for (const std::string& key : keys()) member(key).get(value[key], traits);
        return;
      }
      for (const JsonReader& each : items()) {
        std::string key;
        each.visit(traits.counted, key, field::required);
        each.visit("count", value[key], field::required);
      }
    } else if constexpr (field::Collection<T>) {
      for (JsonReader& each : items()) {
        auto item = field::new_item<T>();
        each.get(item, traits);
        value.insert(value.end(), std::move(item));
      }
    } else {
      include(value);
    }
  }
  void get(bool& value, const FieldTraits& traits);
  void get(std::uint64_t& value, const FieldTraits& traits);
  void get(float& value, const FieldTraits& traits);
  void get(std::string& value, const FieldTraits& traits);
  void get(Point& value, const FieldTraits& traits);
  void get(Rect& value, const FieldTraits& traits);

  std::string path_of(const std::string& name) const;
  JsonReader member(const std::string& name) const;
  std::vector<JsonReader> items() const;
  std::vector<std::string> keys() const;
  std::int64_t whole_number(double least, double most) const;
  std::vector<int> coordinates(std::size_t count);

  const nlohmann::json& json_;
  std::string path_;
  int depth_;
};

template <typename List>
concept JsonList = List::is_json;

bool is_json(const std::string& text);
bool is_json_pointer(const std::string& text);

constexpr int max_coordinate = 100'000;

}  // namespace capuchin
