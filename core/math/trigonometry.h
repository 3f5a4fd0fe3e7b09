/* Trigonometry that gives the same bits everywhere, which the C library's does not promise. */
#ifndef CORE_MATH_TRIGONOMETRY_H
#define CORE_MATH_TRIGONOMETRY_H

#define PI 3.14159265358979323846

typedef struct sine_cosine {
    double sine, cosine;
} sine_cosine;

/* Right to about one rounding, for angles of up to 1e15. */
sine_cosine sine_cosine_of(double angle);

/* The angle of the point (x, y), from -pi to pi, as atan2 gives it. */
double arc_tangent(double y, double x);

#endif
