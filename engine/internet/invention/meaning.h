#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/servers/schema.h"

namespace capuchin {

// What a value stands for, by its key.
enum class Meaning : std::uint8_t {
  plain,
  error,
  outcome,  // of the request, if it is near the answer's top
  page,
  page_count,
  page_size,
  offset,
  total,
  next,
  previous,
  last,
  lifetime,
  expiry,
  token_type,
  token,
  uuid,
  id,
  picture_path,
  path,  // the app puts a host before it
  picture,
  url,
  email,
  phone,
  colour,
  version,
  country,
  currency,
  language,
  time_zone,
  latitude,
  longitude,
  epoch,
  day,
  moment,
  year,
  rating,
  restriction,  // a flag that is better off
  sentence,
  name,
  word,
};

// "posterPath" gives "poster_path".
std::string in_snake_case(std::string_view key);

// `format` is as in Schema.
Meaning meaning_of(std::string_view key, std::string_view format = {});
// For a field of which only the key is known.
Schema::Kind likely_kind(std::string_view key);

}  // namespace capuchin
