CREATE TABLE Session (Date, Time);
CREATE TABLE Player (UniqueGameID, Seat, Player);
CREATE TABLE Hand (HandID, UniqueGameID, Dealer_Seat, Sb_Amount, Bb_Amount,
    BoardCard_1, BoardCard_2, BoardCard_3, BoardCard_4, BoardCard_5, Seat_1_Cash, Seat_1_Card_1,
    Seat_1_Card_2, Seat_2_Cash, Seat_2_Card_1, Seat_2_Card_2, Seat_3_Cash, Seat_3_Card_1, Seat_3_Card_2,
    Seat_4_Cash, Seat_4_Card_1, Seat_4_Card_2, Seat_5_Cash, Seat_5_Card_1, Seat_5_Card_2, Seat_6_Cash,
    Seat_6_Card_1, Seat_6_Card_2, Seat_7_Cash, Seat_7_Card_1, Seat_7_Card_2, Seat_8_Cash, Seat_8_Card_1,
    Seat_8_Card_2, Seat_9_Cash, Seat_9_Card_1, Seat_9_Card_2, Seat_10_Cash, Seat_10_Card_1, Seat_10_Card_2);
CREATE TABLE Action (HandID DEFAULT 5, UniqueGameID DEFAULT 1, BeRo, Player, Action, Amount);
INSERT INTO Session VALUES ('2024-03-09', '20:15:00');
INSERT INTO Player VALUES (1, 1, 'Human Player'), (1, 2, 'Player 1'), (1, 3, 'Player 2');
INSERT INTO Hand VALUES (5, 1, 1, 10, 20, 39, 5, 33, 22, 40, 300, 19, 6, 2700, 9, 47, NULL, NULL, NULL,
    NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
    NULL, NULL, NULL, NULL);
INSERT INTO Action (BeRo, Player, Action, Amount) VALUES
    (0, 2, 'starts as dealer', NULL), (0, 2, 'posts small blind', 10), (0, 1, 'posts big blind', 20),
    (0, 2, 'calls', 10), (0, 1, 'checks', NULL), (1, 1, 'is all in with', 280), (1, 2, 'calls', 280),
    (4, 2, 'wins', 600), (4, 1, 'sits out', NULL), (4, 2, 'wins game', NULL);
