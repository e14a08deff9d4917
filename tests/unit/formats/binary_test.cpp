#include "formats/binary.h"

#include <gmock/gmock.h>

#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "base/error.h"

namespace capuchin {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

enum class Colour : std::uint8_t { red, green };

struct Tree {
  std::vector<Tree> children;

  void fields(auto& list) { list(1, children); }
  bool operator==(const Tree&) const = default;
};

struct Everything {
  bool flag = false;
  std::int8_t small = 0;
  std::uint64_t hash = 0;
  float single = 0;
  double share = 0;
  Colour colour = Colour::red;
  EventKind kind = EventKind::tap;
  std::string text;
  std::optional<int> maybe;
  std::deque<std::optional<int>> queue;
  std::set<Colour> colours;
  std::map<std::pair<int, std::string>, std::vector<double>> table;
  std::unordered_map<int, Tree> trees;
  std::unordered_set<std::string> names;
  std::vector<bool> bits;
  std::vector<Event> events;
  std::optional<Intent> intent;

  void fields(auto& list) {
    list(1, flag);
    list(2, small);
    list(3, hash, field::hash);
    list(4, single);
    list(5, share, field::within(0, 1));
    list(6, colour, field::up_to(Colour::green));
    list(7, kind);
    list(8, text);
    list(9, maybe);
    list(10, queue);
    list(11, colours, field::up_to(Colour::green));
    list(12, table);
    list(13, trees);
    list(14, names);
    list(15, bits);
    list(16, events);
    list(17, intent);
  }
  bool operator==(const Everything&) const = default;
};

TEST(Binary, EveryKindOfMemberComesBack) {
  const Everything full{true,
                        -128,
                        UINT64_MAX,
                        0.1F,
                        0.25,
                        Colour::green,
                        EventKind::relaunch,
                        "\xff\0"s,
                        0,
                        {std::nullopt, 0, -1},
                        {Colour::red, Colour::green},
                        {{{0, ""}, {}}, {{1, "a"}, {0, -2.5}}},
                        {{7, Tree{{Tree(), Tree()}}}},
                        {"", "b"},
                        {true, false, false, true, false, false, false, false, true},
                        {Event::press(keycode::back), Event::wait(5)},
                        Intent{.action = "a", .extras = {{"k", "int", "1"}}}};
  EXPECT_TRUE(from_binary<Everything>(to_binary(full)) == full);
  EXPECT_TRUE(from_binary<Everything>(to_binary(Everything())) == Everything());
}

TEST(Binary, IsProtobufsWireFormat) {
  using Message = std::pair<int, std::vector<int>>;
  const Message message{150, {3, 270}};
  EXPECT_EQ(to_binary(message), "\x08\x96\x01\x12\x03\x03\x8e\x02");
  // The list is not packed here, and the field 9 is unknown.
  EXPECT_EQ(from_binary<Message>("\x10\x03\x48\x01\x10\x8e\x02\x08\x96\x01"), message);
}

TEST(Binary, RefusesWhatNoWriterGives) {
  const auto reading = [](const std::string& more) {
    return [more] { from_binary<Everything>(to_binary(Everything()) + more); };
  };
  const auto is_damaged = ThrowsMessage<BadInput>(HasSubstr("damaged"));
  EXPECT_THAT(reading("\x08\x02"), is_damaged);                          // a bool of 2
  EXPECT_THAT(reading("\x10\x80\x01"), is_damaged);                      // an int8_t of 128
  EXPECT_THAT(reading("\x29\0\0\0\0\0\0\xf8\x7f"s), is_damaged);         // a share that is NaN
  EXPECT_THAT(reading("\x30\x02"), is_damaged);                          // a third colour
  EXPECT_THAT(reading("\x42\xff\xff\xff\xff\x7f"), is_damaged);          // a text of 32 GB
  EXPECT_THAT(reading("\x7a\x06\x08\xff\xff\xff\xff\x7f"), is_damaged);  // as many bits
  EXPECT_THAT(reading("\x08"), is_damaged);
  EXPECT_THAT(reading("\x3a\x03hop"), ThrowsMessage<BadInput>(HasSubstr("unknown name \"hop\"")));
}

TEST(Binary, BoundsItsDepth) {
  Tree tree;
  for (int depth = 0; depth < 200; ++depth) tree = Tree{std::vector{tree}};
  EXPECT_THROW(from_binary<Tree>(to_binary(tree)), BadInput);
}

// A new row whose members JSON forgets, or whose words need more points, fails here.
TEST(Steps, EveryKindComesBackWithWhatItsRowSays) {
  using namespace event_trait;
  for (std::size_t index = 0; index < event_kinds.size(); ++index) {
    const auto kind = static_cast<EventKind>(index);
    const EventKindRow& row = row_of(kind);
    Event event{.kind = kind, .points = std::vector(row.points, Point{1, 2})};
    event.approximate = has_approximate_form(kind);
    if (has_trait(kind, calls_view)) event.target = Selector{.id = "view"};
    if (has_trait(kind, with_change)) event.change.dark = true;
    if (row.text != nullptr) event.text = "text";
    if (row.number.name != nullptr) event.number = row.number.most;
    EXPECT_TRUE(from_binary<Event>(to_binary(event)) == event) << row.name;
  }
}

}  // namespace
}  // namespace capuchin
