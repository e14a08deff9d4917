#include "formats/step_fields.h"

#include <algorithm>

#include "formats/binary.h"
#include "model/secrets.h"

namespace capuchin {

DeviceSettings device_needed_by(const Sequence& sequence) {
  DeviceSettings device = sequence.device;
  std::erase_if(device.provisions.secrets, [&](const std::string& name) {
    return std::ranges::none_of(sequence.events, [&](const Event& event) {
      const std::string texts =
          event.text + event.intent.data + (event.target ? event.target->label : "");
      return texts.find(Secrets::reference_to(name)) != std::string::npos;
    });
  });
  return device;
}

template <StoredAsJson T>
std::string stored_json(const T& value) {
  return JsonWriter::text(JsonWriter::Layout::one_line,
                          [&](JsonWriter& list) { list.include(value); });
}

template <StoredAsJson T>
T from_stored_json(std::string_view text) {
  T value;
  JsonReader::parse(text, [&](JsonReader& list) { list.include(value); });
  return value;
}

template std::string stored_json(const Sequence&);
template std::string stored_json(const Event&);
template std::string stored_json(const Intent&);
template std::string stored_json(const Extra&);
template Sequence from_stored_json(std::string_view);
template Event from_stored_json(std::string_view);
template Intent from_stored_json(std::string_view);
template Extra from_stored_json(std::string_view);

}  // namespace capuchin
