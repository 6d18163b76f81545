#include "src/media/text/word_finder.hpp"

#ifdef IMA2UI_HAS_ICU
#include <unicode/ubrk.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <string>
#endif

namespace ima2ui::shaper {

void WordFinder::read([[maybe_unused]] std::u32string_view characters) {
    starts_.clear();
#ifdef IMA2UI_HAS_ICU
    const auto needs_dictionary = [](char32_t character) {
        return u_getIntPropertyValue(static_cast<UChar32>(character), UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT;
    };
    if (std::ranges::none_of(characters, needs_dictionary)) return;
    // One unit for each character, so that ICU's indices are ours.
    std::u16string text;
    for (const char32_t character : characters) text += character > 0xFFFF ? u'x' : static_cast<char16_t>(character);
    UErrorCode status = U_ZERO_ERROR;
    if (!iterator_) iterator_.reset(ubrk_open(UBRK_LINE, "", nullptr, 0, &status), ubrk_close);
    auto* iterator = static_cast<UBreakIterator*>(iterator_.get());
    if (iterator == nullptr) return;
    ubrk_setText(iterator, text.data(), static_cast<int>(text.size()), &status);
    if (U_FAILURE(status) != 0) return;
    starts_.resize(text.size() + 1);
    for (int at = ubrk_next(iterator); at != UBRK_DONE; at = ubrk_next(iterator)) starts_[at] = true;
#endif
}

}  // namespace ima2ui::shaper
