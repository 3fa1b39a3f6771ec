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

#include "serve/http.hpp"

namespace navsim::cli {

class Feed {
 public:
  explicit Feed(std::size_t most_streams) : most_streams_(most_streams) {}

  [[nodiscard]] bool has_listeners() const { return streams_ > 0; }
  /// Neither waits for a client. `data` is one line.
  void publish(std::span<const Event> events);
  void publish(std::string_view type, std::string_view data);
  /// The events from now on, or a refusal if there are too many streams. The feed must outlive the reply.
  [[nodiscard]] Reply subscribe();
  /// Ends every stream.
  void close();

 private:
  using Piece = std::shared_ptr<const std::string>;

  void push(std::string text);
  /// Waits for piece number `next`, and moves that on. Null if the stream is to end.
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

}  // namespace navsim::cli
