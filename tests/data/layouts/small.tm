.osdb2

// A map of the made-up client in tests/made_client.py

z$targetsize 480 320

s$nchairs   2
s$potmethod 2
s$sitename  made up

r$c0cardface0rank 133 123 153 144 ffffffff -120 T0
r$c0cardface0suit 133 145 153 164 ffffffff -120 T0
r$c0pot0          172  96 308 110 ffffffff   40 T0
r$p0cardface0       0   0   0   0        0    0 N
r$p0dealer        308  68 310  70 ff60e0f0    5 C
r$p1cardface0rank 199 233 219 254 ffffffff -120 T0
r$p1cardface0suit 199 255 219 274 ffffffff -120 T0
r$p1cardface1rank 243 233 263 254 ffffffff -120 T0
r$p1cardface1suit 243 255 263 274 ffffffff -120 T0
r$p1dealer        168 208 170 210 ff60e0f0    5 C

t0$1 1 3f
h0$fold 0c20d41a

i$fold 2 1
0000ffffff0000ff
