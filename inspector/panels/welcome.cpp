#include "inspector/draw/cards.hpp"
#include "inspector/panels/overlays.hpp"

namespace blackjack::inspector {

void draw_welcome(Box box, bool opening, const Press& press) {
    Box column = box.centred(px(600), px(380));
    const float width = px(104);
    Box cards =
        column.cut_top(width * card_aspect, px(28)).centred(2 * width + px(12), std::round(width * card_aspect));
    for (const Card card : {Card(Rank::ace, Suit::spades), Card(Rank::king, Suit::hearts)})
        draw_card(cards.cut_left(width, px(12)), {card});
    text(column.cut_top(px(32)), "Blackjack Inspector", fonts().title, colour::text, Align::centre);
    text(column.cut_top(px(26), px(24)),
         opening ? "Opening…" : "Replay a game, prove it was fair, and see what each decision was worth.", fonts().body,
         colour::muted, Align::centre);
    if (opening) return;

    Box row = column.cut_top(px(42), px(20));
    if (button(row.cut_left(px(194), px(9)), "New game (Ctrl+N)", "", Look::primary)) press("Ctrl+N");
    if (button(row.cut_left(px(194), px(9)), "Look at a demo (Ctrl+D)", "")) press("Ctrl+D");
    if (button(row, "Open a file (O)", "")) press("O");
    text(column.cut_top(px(20)), "Or drop a database or a .jsonl log on this window.", fonts().small, colour::faint,
         Align::centre);
}

}  // namespace blackjack::inspector
