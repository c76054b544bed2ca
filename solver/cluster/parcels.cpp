#include "chomp/solver/cluster/parcels.hpp"

#include <algorithm>
#include <utility>

#include "chomp/solver/error.hpp"

namespace chomp::cluster {

void Parcel::weigh(std::size_t bytes) {
  total_ += bytes - std::exchange(bytes_, bytes);
}

std::shared_ptr<const PList> Parcel::list() {
  std::call_once(decoded_, [this] {
    if (list_) return;
    std::sort(blocks_.begin(), blocks_.end(), [](auto& a, auto& b) { return a.first < b.first; });
    auto next = blocks_.begin();
    list_ = std::make_shared<const PList>(PList::load(span_, [&](Rank rank) {
      Block block = next == blocks_.end() ? Block{} : decode_block(next->first, next->bytes);
      if (!block.span.contains(rank)) {
        throw StoreError("the store is damaged: no block holds rank " + std::to_string(rank));
      }
      ++next;
      return block;
    }));
    blocks_ = std::vector<PackedBlock>();
    weigh(sizeof(Parcel) + list_->bytes());
  });
  return list_;
}

std::shared_ptr<Parcel> Parcels::insert(Span segment) {
  clock_.push_back(segment.first);
  return parcels_[segment.first] = std::make_shared<Parcel>(segment, bytes_);
}

std::shared_ptr<Parcel> Parcels::request(Span segment, const std::function<void()>& arrived) {
  std::shared_ptr<Parcel> parcel;
  if (const auto found = parcels_.find(segment.first); found != parcels_.end()) {
    parcel = found->second;
    parcel->wanted_again_ = true;
  } else {
    parcel = insert(segment);
    parcel->missing_ = segment.size();
    parcel->weigh(sizeof(Parcel) + static_cast<std::size_t>(2.0 * segment.size() / rarity_));
    layout_.for_each_piece(segment, [&](int node, Span piece) {
      expected_[piece.first] = parcel.get();
      post_.send(node, {Subject::Fetch, piece});
    });
  }
  if (parcel->missing_ == 0) {
    arrived();
  } else {
    parcel->on_arrival_.push_back(arrived);
  }
  return parcel;
}

void Parcels::receive(Span piece, std::vector<PackedBlock> blocks) {
  Parcel& parcel = *expected_.at(piece.first);
  expected_.erase(piece.first);
  std::move(blocks.begin(), blocks.end(), std::back_inserter(parcel.blocks_));
  parcel.missing_ -= piece.size();
  if (parcel.missing_ > 0) return;
  std::size_t bytes = sizeof(Parcel);
  for (const PackedBlock& block : parcel.blocks_) bytes += sizeof block + block.bytes.size();
  parcel.weigh(2 * bytes);  // About what it takes decoded.
  for (const auto& arrived : std::exchange(parcel.on_arrival_, {})) arrived();
}

void Parcels::add(std::shared_ptr<const PList> list) {
  const std::shared_ptr<Parcel> parcel = insert(list->span());
  parcel->weigh(sizeof(Parcel) + list->bytes());
  parcel->list_ = std::move(list);
}

bool Parcels::make_room() {
  for (std::size_t turns = 2 * clock_.size(); bytes_ > capacity_ && turns > 0 && !clock_.empty();
       --turns) {
    const auto oldest = parcels_.find(clock_.front());
    clock_.pop_front();
    if (std::exchange(oldest->second->wanted_again_, false) || oldest->second.use_count() > 1) {
      clock_.push_back(oldest->first);
    } else {
      parcels_.erase(oldest);
    }
  }
  return bytes_ <= capacity_;
}

}  // namespace chomp::cluster
