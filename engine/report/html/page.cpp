#include "report/html/page.h"

#include "base/hash.h"
#include "base/text.h"

namespace capuchin {

std::string HtmlPage::harmless(std::string_view text) {
  std::string escaped;
  for (const char letter : printable_lines(text)) {
    const bool is_markup = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return escaped;
}

std::string HtmlPage::harmless(Png picture) {
  return "data:image/png;base64," + base64(as_bytes(picture.bytes));
}

}  // namespace capuchin
