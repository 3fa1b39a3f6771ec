// Server-sent events. The world writes each tick's events once, and each client reads at its own pace.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include <navsim/events.hpp>

#include "server/http.hpp"

namespace navsim::toolkit {

class EventStream {
 public:
  explicit EventStream(std::size_t most_streams) : most_streams_(most_streams) {}

  [[nodiscard]] bool has_listeners() const { return streams_ > 0; }
  /// Publishing never waits for a client. `data` must be one line.
  void publish(std::span<const Event> events);
  void publish(std::string_view type, std::string_view data);
  /// A reply that streams the events from now on, or refuses if there are too many clients. It points to this.
  [[nodiscard]] Reply subscribe();
  /// Ends every stream.
  void close();

 private:
  using Piece = std::shared_ptr<const std::string>;

  void push(std::string text);
  /// Waits for piece number `next`, and increments `next`. Returns null if the stream must end.
  [[nodiscard]] Piece take(std::uint64_t& next);

  std::size_t most_streams_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Piece> pieces_;
  std::uint64_t first_ = 0;  ///< The number of the oldest piece that is kept.
  std::size_t bytes_ = 0;
  std::atomic<std::size_t> streams_ = 0;
  bool is_closed_ = false;
};

}  // namespace navsim::toolkit
