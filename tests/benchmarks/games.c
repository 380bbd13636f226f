/* The 6.001 game as a plain C loop: what one core can do, for the benchmark to compare with. */

#include <stdint.h>

static uint64_t state;

/* A card from 1 to 10: a 64-bit linear congruential step, scaled from its top half. */
static inline int deal(void) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return 1 + (int)(((state >> 32) * 10) >> 32);
}

/* hits is indexed [own up card - 1][opponent's up card - 1][total]. */
static inline int play_hand(const uint8_t hits[10][10][22], int own, int other) {
    int total = own;
    while (total <= 21 && hits[own - 1][other - 1][total]) total += deal();
    return total;
}

int64_t wins(const uint8_t player[10][10][22], const uint8_t house[10][10][22], int64_t games) {
    int64_t won = 0;
    for (state = 21; games > 0; games--) {
        int house_card = deal(), player_card = deal();
        int mine = play_hand(player, player_card, house_card);
        if (mine > 21) continue;
        int theirs = play_hand(house, house_card, player_card);
        won += theirs > 21 || mine > theirs;
    }
    return won;
}
