#include "fuzz/sample_app.h"
#include "fuzz/target.h"
#include "package/resources/resource_table.h"
#include "package/resources/unicode.h"
#include "unit/package/table_encoder.h"

namespace capuchin::fuzz {

std::vector<std::string> seeds() {
  using enum testing::Offsets;
  const std::string table = sample_app().at("resources.arsc");
  return {table, testing::reencode_table(table, narrow, true),
          testing::reencode_table(table, sparse, false)};
}

void feed(std::string_view input) {
  const ResourceTable table(as_bytes(input), 35);
  for (std::uint32_t type = 1; type <= 12; ++type) {
    for (std::uint32_t entry = 0; entry < 6; ++entry) {
      const ResourceValue value =
          table.resolve({ResourceValue::Type::reference, 0x7f000000 | type << 16 | entry});
      require(!value.is_reference(), "references are followed to their end");
      require(valid_utf8(value.text) == value.text, "text is UTF-8");
    }
  }
}

}  // namespace capuchin::fuzz
