(define (make-hand up-card total)
  (list up-card total))

(define (hand-up-card hand)
  (list-ref hand 0))

(define (hand-total hand)
  (list-ref hand 1))

(define (make-new-hand first-card)
  (make-hand first-card first-card))

(define (hand-add-card hand card)
  (make-hand (hand-up-card hand) (+ (hand-total hand) card)))

(define (deal)
  (+ (random 10) 1))

(define (play-hand strategy hand opponent-up-card)
  (cond ((> (hand-total hand) 21) hand)
        ((strategy hand opponent-up-card)
         (play-hand strategy (hand-add-card hand (deal)) opponent-up-card))
        (else hand)))

(define (twenty-one player-strategy house-strategy)
  (let ((house (make-new-hand (deal))))
    (let ((player (play-hand player-strategy (make-new-hand (deal)) (hand-up-card house))))
      (if (> (hand-total player) 21)
          0
          (let ((house (play-hand house-strategy house (hand-up-card player))))
            (if (> (hand-total house) 21)
                1
                (if (> (hand-total player) (hand-total house)) 1 0)))))))
