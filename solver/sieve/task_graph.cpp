#include "chomp/solver/sieve/task_graph.hpp"

#include <algorithm>
#include <utility>

namespace chomp {

TaskGraph::Task* TaskGraph::find(Rank first) {
  if (first < window_.front().segment.span.first) return nullptr;
  return &*std::partition_point(window_.begin(), window_.end(), [first](const Task& task) {
    return task.segment.span.first < first;
  });
}

void TaskGraph::admit(Segment segment, const std::vector<Span>& dependencies) {
  Task& task = window_.emplace_back(Task{std::move(segment)});
  for (const Span dependency : dependencies) {
    if (Task* const child = find(dependency.first); child != nullptr && !child->result) {
      child->dependents.push_back(&task);
      ++task.waiting_for;
    }
  }
  if (task.waiting_for == 0) ready_.push(task.segment.span.first);
}

bool TaskGraph::front_is_ready() const {
  return !ready_.empty() && ready_.top() == window_.front().segment.span.first;
}

const Segment& TaskGraph::start() {
  const Task* const task = find(ready_.top());
  ready_.pop();
  return task->segment;
}

void TaskGraph::finish(SegmentResult result) {
  Task* const task = find(result.span.first);
  task->result = std::move(result);
  for (Task* const dependent : task->dependents) {
    if (--dependent->waiting_for == 0) ready_.push(dependent->segment.span.first);
  }
}

std::vector<SegmentResult> TaskGraph::retire() {
  std::vector<SegmentResult> results;
  for (; !window_.empty() && window_.front().result; window_.pop_front()) {
    results.push_back(std::move(*window_.front().result));
  }
  return results;
}

}  // namespace chomp
