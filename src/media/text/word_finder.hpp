#pragma once

#include <memory>
#include <string_view>
#include <vector>

namespace ima2ui::shaper {

/// Finds the words of Thai, Lao, Khmer and Burmese with ICU's dictionaries. In a build without ICU it finds none.
class WordFinder {
public:
    void read(std::u32string_view characters);
    /// For an index into the characters last read. False for the first.
    bool starts_word(std::size_t index) const { return index < starts_.size() && starts_[index]; }

private:
    /// ICU's, made when first needed.
    std::shared_ptr<void> iterator_;
    std::vector<bool> starts_;
};

}  // namespace ima2ui::shaper
