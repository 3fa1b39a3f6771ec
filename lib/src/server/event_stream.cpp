#include "server/event_stream.hpp"

#include <fmt/format.h>

#include <navsim/scenario.hpp>

namespace navsim::toolkit {
namespace {

/// A client that falls further behind than this is dropped, so that it knows it has missed something.
constexpr std::size_t kBacklogBytes = std::size_t{8} << 20U;
/// An idle stream sends a comment this often, since only a failed write shows that a client has gone.
constexpr std::chrono::seconds kHeartbeat{2};

std::string message_text(std::string_view type, std::string_view data) {
  return fmt::format("event: {}\ndata: {}\n\n", type, data);
}

}  // namespace

void EventStream::publish(std::span<const Event> events) {
  if (events.empty() || streams_ == 0) {
    return;
  }
  std::string text;
  for (const Event& event : events) {  // JSON escapes line breaks, so an event's data is one line.
    text += message_text(event_names()[event.index()], to_json(event));
  }
  push(std::move(text));
}

void EventStream::publish(std::string_view type, std::string_view data) { push(message_text(type, data)); }

void EventStream::push(std::string text) {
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

Reply EventStream::subscribe() {
  const std::scoped_lock lock(mutex_);
  if (streams_ >= most_streams_) {
    return error_reply(503, "too_many_streams",
                       fmt::format("there are {} such streams already", most_streams_));
  }
  ++streams_;
  // Its deleter frees the slot when the last copy of the reply is destroyed.
  const std::shared_ptr<EventStream> slot(this, [](EventStream* stream) { --stream->streams_; });
  return {.type = "text/event-stream; charset=utf-8",
          .stream = [slot, start = first_ + pieces_.size()](const Sink& sink) {
            std::uint64_t next = start;
            Piece piece = std::make_shared<const std::string>(": navsim\n\n");
            while (piece && sink(*piece)) {
              piece = slot->take(next);
            }
          }};
}

void EventStream::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

EventStream::Piece EventStream::take(std::uint64_t& next) {
  std::unique_lock lock(mutex_);
  if (!changed_.wait_for(lock, kHeartbeat, [&] { return is_closed_ || next < first_ + pieces_.size(); })) {
    return std::make_shared<const std::string>(":\n\n");
  }
  return is_closed_ || next < first_ ? nullptr : pieces_[next++ - first_];
}

}  // namespace navsim::toolkit
