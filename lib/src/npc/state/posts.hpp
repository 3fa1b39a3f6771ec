// The places that idle NPCs go back to when they have been moved aside.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "math/columns.hpp"

namespace navsim {

/// One NPC's place in a formation.
struct Station {
  Position at{};
  std::optional<MilliDegrees> facing{};
  // By these two a repeat of the order is known.
  Position click{};
  std::uint64_t shape = 0;  ///< A hash of its formation, spacing and facing.

  bool falls_short = false;  ///< The goal itself could not be reached.

  static void fields(auto& self, auto& visit) {
    visit(self.at, Field("at"));
    visit(self.facing, Field("facing").in(0, 359'999));
    visit(self.click, Field("click"));
    visit(self.shape, Field("shape"));
    visit(self.falls_short, Field("falls_short"));
  }
};

enum class PostState : std::uint8_t {
  kNone,
  kTaking,       ///< Its post will be where it comes to rest.
  kKeeping,      ///< It is at its post, or waits for a chance to return.
  kReturning,    ///< It goes straight back, with no order and no path.
  kWalkingBack,  ///< It goes back by a task, which is its only order.
};
constexpr auto names_of(PostState /*tag*/) {
  return spellings("none", "taking", "keeping", "returning", "walking_back");
}

struct Post {
  Station station{};
  std::int32_t tries = 0;  ///< How often it has set out since it last had peace, or a walker's way to clear.
  Tick fails_at = 0;       ///< The end of the latest try.

  static void fields(auto& self, auto& visit) {
    visit(self.station, Field("station"));
    visit(self.tries, Field("tries").in(0, 100));
    visit(self.fails_at, Field("fails_at").in(0, 2.0 * kMaxTicks));
  }
};

class Posts {
 public:
  [[nodiscard]] PostState state(Row row) const { return state_[row]; }
  [[nodiscard]] RowFilter in_state(PostState state) const { return rows_in(state_, state); }
  [[nodiscard]] bool has_post(Row row) const { return state_[row] > PostState::kTaking; }
  [[nodiscard]] const Post& post(Row row) const { return post_[row]; }

  void clear(Row row) { set(row, PostState::kNone, {}); }
  /// All of `station` counts but its place.
  void take_at_rest(Row row, const Station& station = {}) { set(row, PostState::kTaking, {station}); }
  void keep(Row row, const Station& station) { set(row, PostState::kKeeping, {station}); }
  /// Gives back the post that a change of orders has taken.
  void restore(Row row, const Post& post) { set(row, PostState::kKeeping, post); }
  void set_out(Row row, PostState how, Tick fails_at) {
    set(row, how, {post_[row].station, post_[row].tries + 1, fails_at});
  }
  void end_try(Row row) { state_[row] = PostState::kKeeping; }
  void forget_tries(Row row) { post_[row].tries = 0; }
  void swap_posts(Row a, Row b) { std::swap(post_[a].station, post_[b].station); }

  static void fields(auto& self, auto& visit) {
    visit(self.state_, inner("post.state").since(3));
    visit(self.post_, inner("post").since(3));
  }

 private:
  void set(Row row, PostState state, const Post& post) {
    state_[row] = state;
    post_[row] = post;
  }

  std::vector<PostState> state_;
  std::vector<Post> post_;
};

}  // namespace navsim
