#include "translate/emit/frame.h"

namespace capuchin::translate {

Frame::Frame(Assembler& out, Layout& layout) : out_(out), layout_(layout) {
  for (Assembler::Local& array : arrays_) array = out.new_local(Kind::reference);
}

void Frame::make_arrays() {
  constexpr std::array<std::string_view, all_kinds.size()> types{"[I", "[J", "[F", "[D",
                                                                 "[Ljava/lang/Object;"};
  for (std::size_t kind = 0; kind < types.size(); ++kind) {
    out_.push_int(std::ssize(layout_[kind]) + 1);
    out_.new_array(types[kind]);
    out_.store(arrays_[kind]);
  }
}

void Frame::push_arrays() {
  for (const Assembler::Local& array : arrays_) out_.load(array);
}

int Frame::element_of(dex::Register where, Kind kind) {
  std::map<dex::Register, int>& elements = layout_[static_cast<int>(kind)];
  return elements.try_emplace(where, static_cast<int>(elements.size()) + 1).first->second;
}

void Frame::fetch(Kind kind, int element) {
  out_.load(arrays_[static_cast<int>(kind)]);
  out_.push_int(element);
  out_.load_element(letter_of(kind));
}

void Frame::save(Kind kind, int element) {
  std::optional<Assembler::Local>& spare = spares_[static_cast<int>(kind)];
  if (!spare) spare = out_.new_local(kind);
  out_.store(*spare);
  out_.load(arrays_[static_cast<int>(kind)]);
  out_.push_int(element);
  out_.load(*spare);
  out_.store_element(letter_of(kind));
}

}  // namespace capuchin::translate
