/* Finds settings that refuse none of a layer's claims, and allow little more. */
#ifndef SERVER_TUNING_SEARCH_H
#define SERVER_TUNING_SEARCH_H

#include "server/tuning/trial.h"

typedef struct tuning {
    settings chosen;
    /* What a lower rung would refuse; its reason is NULL if nothing. */
    refused_claim needs[KNOB_COUNT];
} tuning;

/* The trials' refusals are then those that remain under the settings. */
tuning tune_layer(trials *tried);

#endif
