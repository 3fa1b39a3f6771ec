#include "serve/feed.hpp"

#include <fmt/format.h>

#include <navsim/scenario.hpp>

namespace navsim::cli {
namespace {

/// A client that falls further behind than this is dropped, so that it knows it has missed something.
constexpr std::size_t kBacklogBytes = std::size_t{8} << 20U;
/// Only a write shows that a client has gone.
constexpr std::chrono::seconds kHeartbeat{2};

std::string message_text(std::string_view type, std::string_view data) {
  return fmt::format("event: {}\ndata: {}\n\n", type, data);
}

}  // namespace

void Feed::publish(std::span<const Event> events) {
  if (events.empty() || streams_ == 0) {
    return;
  }
  std::string text;
  for (const Event& event : events) {  // JSON escapes line breaks, so an event's data is one line.
    text += message_text(event_names()[event.index()], to_json(event));
  }
  push(std::move(text));
}

void Feed::publish(std::string_view type, std::string_view data) { push(message_text(type, data)); }

void Feed::push(std::string text) {
  {
    const std::scoped_lock lock(mutex_);
    for (; bytes_ > kBacklogBytes; ++first_) {
      bytes_ -= pieces_.front()->size();
      pieces_.pop_front();
    }
    bytes_ += text.size();
    pieces_.push_back(std::make_shared<const std::string>(std::move(text)));
  }
  changed_.notify_all();
}

Reply Feed::subscribe() {
  const std::scoped_lock lock(mutex_);
  if (streams_ >= most_streams_) {
    return error_reply(503, "too_many_streams",
                       fmt::format("there are {} such streams already", most_streams_));
  }
  ++streams_;
  const std::shared_ptr<Feed> seat(this, [](Feed* feed) { --feed->streams_; });
  return {.type = "text/event-stream", .stream = [seat, start = first_ + pieces_.size()](const Sink& sink) {
            std::uint64_t next = start;
            Piece piece = std::make_shared<const std::string>(": navsim\n\n");
            while (piece && sink(*piece)) {
              piece = seat->take(next);
            }
          }};
}

void Feed::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

Feed::Piece Feed::take(std::uint64_t& next) {
  std::unique_lock lock(mutex_);
  if (!changed_.wait_for(lock, kHeartbeat, [&] { return is_closed_ || next < first_ + pieces_.size(); })) {
    return std::make_shared<const std::string>(":\n\n");
  }
  return is_closed_ || next < first_ ? nullptr : pieces_[next++ - first_];
}

}  // namespace navsim::cli
