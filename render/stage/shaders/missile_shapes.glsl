// What a missile's sprite can be. missile_sprites.frag draws each.

const int SOFT = 0, STREAK = 1, STAR = 2, HOOP = 3, DIAL = 4, TONGUE = 5, PUFF = 6, ZIGZAG = 7,
    SHOCK = 8, SHEET = 9;
