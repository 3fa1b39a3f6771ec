#include "rooms/room_names.hpp"

#include <gmock/gmock.h>

namespace navsim::test {
namespace {

TEST(RoomNames, OfferOnlyTheRoomsThatTheWordsSpell) {
  std::vector<Room> rooms(1000);
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    rooms[i].id = "ward-" + std::to_string(i);
  }
  rooms[3].name = "Reading Room";
  rooms[900].name = "Ward";
  const RoomNames names(rooms);
  EXPECT_THAT(names.mentioned_in(words_of("the desk in ward 17")), testing::ElementsAre(17, 900));
  EXPECT_THAT(names.mentioned_in(words_of("in in the reading")), testing::ElementsAre(3));
  EXPECT_THAT(names.mentioned_in(words_of("reading lamp 17")), testing::IsEmpty());
}

}  // namespace
}  // namespace navsim::test
