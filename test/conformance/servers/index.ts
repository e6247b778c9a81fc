import { etcd } from './etcd';
import { mongodb } from './mongodb';
import { zookeeper } from './zookeeper';

export const ADAPTERS = [zookeeper, etcd, mongodb];
