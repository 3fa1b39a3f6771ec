#include "serve/live.hpp"

#include <algorithm>

namespace navsim::cli {

LiveWorld::LiveWorld(Scenario scenario, HostOptions options)
    : scenario_(std::move(scenario)), options_(std::move(options)), world_(make_world(scenario_)) {
  world_.configure(options_);
}

void LiveWorld::record_to(const std::filesystem::path& file) {
  recorder_.emplace(scenario_.setup, scenario_.name + "-live");
  recorder_->configure(options_);
  record_.emplace(file, recorder_->scenario());
}

void LiveWorld::run(const std::function<bool()>& should_stop) {
  // After a longer stall the world goes on from where it was, and does not race to catch up.
  constexpr std::chrono::milliseconds kMostBehind{250};
  const std::chrono::nanoseconds period(std::nano::den / world().tick_rate());
  for (Clock::time_point due = Clock::now(); !should_stop();) {
    due = std::max(due + period, Clock::now() - kMostBehind);
    serve_looks(due);
    step();
  }
  close();
  if (record_) {
    record_->finish();
  }
}

void LiveWorld::close() {
  feed_.close();
  viewers_.close();
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  looks_.clear();
  submissions_.clear();
}

void LiveWorld::read(const std::function<void(const World&)>& look) {
  std::future<void> done;
  {
    Look task(look);
    done = task.get_future();
    const std::scoped_lock lock(mutex_);
    if (!is_closed_) {
      looks_.push_back(std::move(task));
    }
  }
  wake_.notify_one();
  done.get();
}

Receipt LiveWorld::submit(Command command) {
  std::future<Receipt> receipt;
  {
    Submission submission{std::move(command), {}};
    receipt = submission.receipt.get_future();
    const std::scoped_lock lock(mutex_);
    if (!is_closed_) {
      submissions_.push_back(std::move(submission));
    }
  }
  return receipt.get();
}

Reply LiveWorld::watch() {
  Reply reply;
  read([&](const World& /*world*/) {
    reply = viewers_.subscribe();
    reel_.restart();
  });
  return reply;
}

/// A world that is behind still gives its readers a moment, and no number of readers can stop it.
void LiveWorld::serve_looks(Clock::time_point until) {
  const Clock::time_point latest = std::max(until, Clock::now() + std::chrono::milliseconds(2));
  do {
    std::unique_lock lock(mutex_);
    if (!wake_.wait_until(lock, until, [&] { return !looks_.empty(); })) {
      return;
    }
    Look look = std::move(looks_.front());
    looks_.pop_front();
    lock.unlock();
    look(world());
  } while (Clock::now() < latest);
}

void LiveWorld::step() {
  std::vector<Submission> submitted;
  {
    const std::scoped_lock lock(mutex_);
    submitted.swap(submissions_);
  }
  const auto apply = [&](Command& command) {
    recorder_ ? recorder_->apply(std::move(command)) : world_.apply(std::move(command));
  };
  std::size_t index = 0;
  for (auto& script = scenario_.commands;
       next_scripted_ < script.size() && script[next_scripted_].tick <= world().tick() + 1; ++index) {
    apply(script[next_scripted_++].command);
  }
  std::ranges::for_each(submitted, apply, &Submission::command);
  recorder_ ? recorder_->step() : world_.step();

  feed_.publish(world().events());
  for (Submission& submission : submitted) {
    const std::span<const Event> events = world().events_of_command(index++);
    submission.receipt.set_value({world().tick(), {events.begin(), events.end()}});
  }
  if (!viewers_.has_listeners()) {
    reel_.rest();
  } else if (const std::optional<std::string> part = reel_.follow(world())) {
    viewers_.publish("part", birth_ + ' ' + *part);
  }
  if (recorder_ && record_->is_full()) {
    world_ = recorder_->world();
    recorder_.reset();
  } else if (recorder_) {
    record_->follow(recorder_->scenario());
  }
}

}  // namespace navsim::cli
